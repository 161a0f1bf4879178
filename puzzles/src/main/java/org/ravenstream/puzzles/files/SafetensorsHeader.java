package org.ravenstream.puzzles.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * The start of a safetensors file. Messages continue a sentence that starts with the file's name.
 *
 * @param entries in the order of their data
 * @param length where the data starts
 */
public record SafetensorsHeader(List<Entry> entries, Map<String, String> metadata, long length) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String METADATA = "__metadata__";
    private static final int MAX_BYTES = 1 << 24;

    /** A row-major, little-endian tensor. Each one's bytes follow the last one's. */
    public record Entry(String name, String type, List<Long> shape, long bytes) {}

    public static SafetensorsHeader read(InputStream in) throws IOException {
        long claimed = littleEndian(Arrays.copyOf(in.readNBytes(Long.BYTES), Long.BYTES))
                .getLong();
        if (claimed < 0 || claimed > MAX_BYTES) {
            throw new InvalidInputException("claims a header of " + claimed + " bytes, over 16 MiB; save it again");
        }
        byte[] json = in.readNBytes((int) claimed);
        if (json.length < claimed) {
            throw ArrayFile.truncatedHeader();
        }
        JsonNode header = parse(json);
        List<Entry> entries = new ArrayList<>();
        long end = 0;
        for (Map.Entry<String, JsonNode> tensor : tensorsIn(header)) {
            JsonNode shape = tensor.getValue().path("shape");
            long bytes = offset(tensor, 1) - end;
            if (offset(tensor, 0) != end || bytes < 0 || !shape.isArray()) {
                throw StoredArray.damagedHeader();
            }
            entries.add(new Entry(
                    tensor.getKey(),
                    tensor.getValue().path("dtype").asText(),
                    shape.valueStream().map(SafetensorsHeader::count).toList(),
                    bytes));
            end += bytes;
        }
        Map<String, String> metadata = new TreeMap<>();
        header.path(METADATA).forEachEntry((key, value) -> metadata.put(key, value.asText()));
        return new SafetensorsHeader(entries, metadata, Long.BYTES + claimed);
    }

    public static void write(List<Entry> entries, Map<String, String> metadata, OutputStream out) throws IOException {
        Map<String, Object> header = new LinkedHashMap<>(Map.of(METADATA, new TreeMap<>(metadata)));
        long offset = 0;
        for (Entry entry : entries) {
            List<Long> offsets = List.of(offset, offset + entry.bytes());
            header.put(
                    entry.name(),
                    new TreeMap<>(Map.of("dtype", entry.type(), "shape", entry.shape(), "data_offsets", offsets)));
            offset += entry.bytes();
        }
        byte[] json = JSON.writeValueAsBytes(header);
        byte[] padding = " ".repeat(Math.floorMod(-json.length, Long.BYTES)).getBytes(UTF_8);
        out.write(littleEndian(new byte[Long.BYTES])
                .putLong((long) json.length + padding.length)
                .array());
        out.write(json);
        out.write(padding);
    }

    private static JsonNode parse(byte[] json) {
        try {
            return JSON.readTree(json);
        } catch (IOException e) {
            throw StoredArray.damagedHeader();
        }
    }

    private static List<Map.Entry<String, JsonNode>> tensorsIn(JsonNode header) {
        return header.properties().stream()
                .filter(tensor -> !tensor.getKey().equals(METADATA))
                .sorted(Comparator.<Map.Entry<String, JsonNode>>comparingLong(tensor -> offset(tensor, 0))
                        .thenComparingLong(tensor -> offset(tensor, 1)))
                .toList();
    }

    private static long offset(Map.Entry<String, JsonNode> tensor, int end) {
        return count(tensor.getValue().path("data_offsets").path(end));
    }

    private static long count(JsonNode number) {
        if (!number.isIntegralNumber() || !number.canConvertToLong() || number.asLong() < 0) {
            throw StoredArray.damagedHeader();
        }
        return number.asLong();
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
