package org.ravenstream.models.tensor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads and writes the safetensors format as a stream. DJL's codec drops metadata and stops at 2 GB. */
public final class Safetensors {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String METADATA = "__metadata__";
    private static final int MAX_HEADER_BYTES = 1 << 24;

    private Safetensors() {}

    public static void write(Map<String, Array> arrays, Map<String, String> metadata, OutputStream out)
            throws IOException {
        Map<String, Array> sorted = new TreeMap<>(arrays);
        Map<String, Object> header = new LinkedHashMap<>();
        header.put(METADATA, new TreeMap<>(metadata));
        long offset = 0;
        for (Map.Entry<String, Array> entry : sorted.entrySet()) {
            long end = offset + (long) Float.BYTES * entry.getValue().values().length;
            header.put(
                    entry.getKey(),
                    new TreeMap<>(Map.of(
                            "dtype", "F32", "shape", entry.getValue().shape(), "data_offsets", List.of(offset, end))));
            offset = end;
        }
        byte[] json = JSON.writeValueAsBytes(header);
        byte[] padding = " ".repeat(Math.floorMod(-json.length, Long.BYTES)).getBytes(UTF_8);
        out.write(littleEndian(new byte[Long.BYTES])
                .putLong((long) json.length + padding.length)
                .array());
        out.write(json);
        out.write(padding);
        for (Array array : sorted.values()) {
            byte[] bytes = new byte[Float.BYTES * array.values().length];
            littleEndian(bytes).asFloatBuffer().put(array.values());
            out.write(bytes);
        }
    }

    /** Reads float32 and int64 tensors, both as float32. */
    public static Map<String, Array> read(InputStream in) throws IOException {
        long headerBytes = littleEndian(readExactly(in, Long.BYTES)).getLong();
        if (headerBytes < 0 || headerBytes > MAX_HEADER_BYTES) {
            throw new IOException("not a safetensors file: it claims a header of " + headerBytes + " bytes");
        }
        List<Map.Entry<String, JsonNode>> entries = JSON.readTree(readExactly(in, headerBytes)).properties().stream()
                .filter(entry -> !entry.getKey().equals(METADATA))
                .sorted(Comparator.comparingLong(entry -> offset(entry.getValue(), 0)))
                .toList();
        Map<String, Array> arrays = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> entry : entries) {
            JsonNode tensor = entry.getValue();
            List<Integer> shape =
                    tensor.path("shape").valueStream().map(JsonNode::asInt).toList();
            ByteBuffer data = littleEndian(readExactly(in, offset(tensor, 1) - offset(tensor, 0)));
            arrays.put(entry.getKey(), decode(tensor.path("dtype").asText(), shape, data));
        }
        return arrays;
    }

    private static Array decode(String type, List<Integer> shape, ByteBuffer data) throws IOException {
        long size = Array.sizeOf(shape);
        if (type.equals("F32") && data.remaining() == size * Float.BYTES) {
            return Array.tabulate(shape, unused -> data.getFloat());
        }
        if (type.equals("I64") && data.remaining() == size * Long.BYTES) {
            return Array.tabulate(shape, unused -> (double) data.getLong());
        }
        throw new IOException("cannot read " + data.remaining() + " bytes as " + type + " of the shape " + shape);
    }

    private static long offset(JsonNode tensor, int end) {
        return tensor.path("data_offsets").path(end).asLong();
    }

    private static byte[] readExactly(InputStream in, long count) throws IOException {
        byte[] bytes = in.readNBytes(Math.toIntExact(count));
        if (bytes.length < count) {
            throw new EOFException("the safetensors file is truncated");
        }
        return bytes;
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
