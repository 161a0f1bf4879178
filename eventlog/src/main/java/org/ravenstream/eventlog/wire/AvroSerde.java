package org.ravenstream.eventlog.wire;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Suppliers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.specific.SpecificRecord;
import org.apache.commons.io.function.Uncheck;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.schemas.Topic;

/** The Confluent wire format: a zero byte, a four-byte schema id, then Avro binary. Thread-safe. */
public final class AvroSerde<V extends SpecificRecord> implements Serde<V> {
    private static final int PREFIX_BYTES = 5;

    private final Topic<V> topic;
    private final SchemaRegistry registry;
    private final Supplier<Integer> schemaId;
    private final SpecificDatumWriter<V> writer;
    private final Map<Integer, SpecificDatumReader<V>> readers = new ConcurrentHashMap<>();

    /** The schema is registered under {@code subject} on the first write, wherever the bytes then go. */
    public AvroSerde(Topic<V> topic, String subject, SchemaRegistry registry) {
        this.topic = topic;
        this.registry = registry;
        schemaId = Suppliers.memoize(() -> registry.register(subject, topic.schema()));
        writer = new SpecificDatumWriter<>(topic.schema());
        // The generated classes write themselves faster than Avro's interpreter of schemas does.
        writer.getSpecificData().setCustomCoders(true);
    }

    int schemaId() {
        return schemaId.get();
    }

    public byte[] encode(V event) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(512);
        bytes.writeBytes(ByteBuffer.allocate(PREFIX_BYTES).putInt(1, schemaId()).array());
        Encoder encoder = EncoderFactory.get().binaryEncoder(bytes, null);
        Uncheck.accept(writer::write, event, encoder);
        Uncheck.run(encoder::flush);
        return bytes.toByteArray();
    }

    /**
     * Reads an event written with any compatible schema.
     *
     * @throws IllegalArgumentException if these bytes can never be read
     * @throws UnavailableException if the registry cannot be asked just now
     */
    public V decode(byte[] bytes) {
        checkArgument(bytes.length >= PREFIX_BYTES && bytes[0] == 0, "not in the Confluent wire format");
        try {
            SpecificDatumReader<V> reader =
                    readers.computeIfAbsent(ByteBuffer.wrap(bytes).getInt(1), this::readerFor);
            return reader.read(
                    null, DecoderFactory.get().binaryDecoder(bytes, PREFIX_BYTES, bytes.length - PREFIX_BYTES, null));
        } catch (IOException | AvroRuntimeException | IndexOutOfBoundsException | UnsupportedOperationException e) {
            throw new IllegalArgumentException("not a " + topic.schema().getName() + ": " + Reasons.of(e), e);
        }
    }

    private SpecificDatumReader<V> readerFor(int id) {
        Schema written = registry.find(id).orElseThrow(() -> new IllegalArgumentException("unknown schema id " + id));
        return new SpecificDatumReader<>(written, topic.schema());
    }

    @Override
    public Serializer<V> serializer() {
        return (name, event) -> event == null ? null : encode(event);
    }

    @Override
    public Deserializer<V> deserializer() {
        return (name, bytes) -> bytes == null ? null : decode(bytes);
    }
}
