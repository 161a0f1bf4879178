package org.ravenstream.puzzles.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * The header of a NumPy {@code .npy} file.
 *
 * @param type NumPy's code, without the byte order
 * @param dataOffset where the elements start
 */
record NpyHeader(String type, ByteOrder order, boolean columnMajor, List<Long> shape, int dataOffset) {
    /** No header that is read may be longer. NumPy's own limit is 10,000 bytes. */
    private static final int MAX_BYTES = 1 << 16;

    static final String MAGIC = "\u0093NUMPY";
    private static final int ALIGNMENT = 64;
    private static final Pattern TYPE = Pattern.compile("['\"]descr['\"]\\s*:\\s*['\"]([<>|=]?)([^'\"]*)['\"]");
    private static final Pattern ORDER = Pattern.compile("['\"]fortran_order['\"]\\s*:\\s*(True|False)");
    private static final Pattern SHAPE = Pattern.compile("['\"]shape['\"]\\s*:\\s*\\(([\\d\\s,L]*)\\)");

    /** Parses the first bytes of a file. Messages continue a sentence that starts with the file's name. */
    static NpyHeader read(InputStream in) throws IOException {
        byte[] start = in.readNBytes(MAX_BYTES);
        String text = new String(start, ISO_8859_1);
        if (!text.startsWith(MAGIC)) {
            throw damaged();
        }
        if (start.length < 12) {
            throw ArrayFile.truncatedHeader();
        }
        int version = start[6];
        if (version < 1 || version > 3) {
            throw new InvalidInputException("has the unknown .npy version " + version + "; save it with numpy.save");
        }
        ByteBuffer bytes = ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN);
        long end = version == 1
                ? 10L + Short.toUnsignedInt(bytes.getShort(8))
                : 12 + Integer.toUnsignedLong(bytes.getInt(8));
        if (end > MAX_BYTES) {
            throw damaged();
        }
        if (end > start.length) {
            throw ArrayFile.truncatedHeader();
        }
        return parseDictionary(text.substring(0, (int) end));
    }

    private static NpyHeader parseDictionary(String header) {
        Matcher type = TYPE.matcher(header);
        Matcher order = ORDER.matcher(header);
        Matcher shape = SHAPE.matcher(header);
        if (!order.find() || !shape.find()) {
            throw damaged();
        }
        boolean isPlain = type.find();
        try {
            List<Long> sizes = Pattern.compile("\\d+")
                    .matcher(shape.group(1))
                    .results()
                    .map(size -> Long.valueOf(size.group()))
                    .toList();
            return new NpyHeader(
                    isPlain ? type.group(2) : "structured",
                    isPlain && type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                    order.group(1).equals("True"),
                    sizes,
                    header.length());
        } catch (NumberFormatException e) {
            throw damaged();
        }
    }

    /** The header of a row-major int8 array. */
    static byte[] forBytes(List<Long> shape) {
        String dictionary = "{'descr': '|i1', 'fortran_order': False, 'shape': " + StoredArray.format(shape) + ", }";
        int padding = Math.floorMod(-(10 + dictionary.length() + 1), ALIGNMENT);
        byte[] text = (dictionary + " ".repeat(padding) + "\n").getBytes(ISO_8859_1);
        return ByteBuffer.allocate(10 + text.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((MAGIC + "\1\0").getBytes(ISO_8859_1))
                .putShort((short) text.length)
                .put(text)
                .array();
    }

    /** The array of the file that starts with this header, if its elements are real numbers. */
    Optional<StoredArray> array(long fileBytes, Supplier<Region> file) {
        long bytes = fileBytes - dataOffset;
        return NumberType.named(type)
                .map(number -> new StoredArray.Storage(
                        number, order, bytes, () -> file.get().slice(dataOffset, bytes)))
                .map(storage -> StoredArray.packed(storage, shape, columnMajor));
    }

    private static InvalidInputException damaged() {
        return new InvalidInputException("has a damaged header; save it again with numpy.save");
    }
}
