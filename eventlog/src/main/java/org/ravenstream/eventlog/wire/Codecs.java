package org.ravenstream.eventlog.wire;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Topic;

/** The serde of each topic, and its name on this cluster. Thread-safe. */
public final class Codecs {
    private final Function<Topic<?>, String> names;
    private final SchemaRegistry registry;
    private final Map<String, AvroSerde<?>> serdes = new ConcurrentHashMap<>();

    public Codecs(Function<Topic<?>, String> names, SchemaRegistry registry) {
        this.names = names;
        this.registry = registry;
    }

    public String nameOf(Topic<?> topic) {
        return names.apply(topic);
    }

    @SuppressWarnings("unchecked") // A topic's name decides its type.
    public <V extends SpecificRecord> AvroSerde<V> of(Topic<V> topic) {
        return (AvroSerde<V>) serdes.computeIfAbsent(
                topic.name(), unused -> new AvroSerde<>(topic, nameOf(topic) + "-value", registry));
    }

    /** Registers a topic's schema ahead of its first event, so that other clients can fetch it and write there. */
    public void register(Topic<?> topic) {
        of(topic).schemaId();
    }

    public <V extends SpecificRecord> byte[] encode(Message<V> message) {
        return of(message.topic()).encode(message.event());
    }
}
