package org.ravenstream.models.tensor;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ravenstream.puzzles.files.SafetensorsHeader;

/** Reads and writes checkpoints in the safetensors format, as a stream. DJL's codec drops metadata and stops at 2 GB. */
public final class Safetensors {
    private Safetensors() {}

    public static void write(Map<String, Array> arrays, Map<String, String> metadata, OutputStream out)
            throws IOException {
        Map<String, Array> sorted = new TreeMap<>(arrays);
        List<SafetensorsHeader.Entry> entries = new ArrayList<>();
        sorted.forEach((name, array) -> entries.add(new SafetensorsHeader.Entry(
                name,
                "F32",
                Lists.transform(array.shape(), Long::valueOf),
                (long) Float.BYTES * array.values().length)));
        SafetensorsHeader.write(entries, metadata, out);
        for (Array array : sorted.values()) {
            byte[] bytes = new byte[Float.BYTES * array.values().length];
            littleEndian(bytes).asFloatBuffer().put(array.values());
            out.write(bytes);
        }
    }

    /** Reads float32 and int64 tensors, both as float32. */
    public static Map<String, Array> read(InputStream in) throws IOException {
        Map<String, Array> arrays = new LinkedHashMap<>();
        for (SafetensorsHeader.Entry entry : SafetensorsHeader.read(in).entries()) {
            byte[] bytes = in.readNBytes(Math.toIntExact(entry.bytes()));
            arrays.put(
                    entry.name(),
                    decode(entry.type(), Lists.transform(entry.shape(), Math::toIntExact), littleEndian(bytes)));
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

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
