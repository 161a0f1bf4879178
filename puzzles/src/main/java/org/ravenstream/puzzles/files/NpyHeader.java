package org.ravenstream.puzzles.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * The header of a NumPy {@code .npy} file.
 *
 * @param dataOffset where the elements start
 */
record NpyHeader(NumberType type, ByteOrder order, boolean columnMajor, List<Long> shape, int dataOffset) {
    /** No header that is read may be longer. NumPy's own limit is 10,000 bytes. */
    static final int MAX_BYTES = 1 << 16;

    private static final String MAGIC = "\u0093NUMPY";
    private static final int ALIGNMENT = 64;
    private static final Pattern TYPE = Pattern.compile("['\"]descr['\"]\\s*:\\s*['\"]([<>|=]?)([^'\"]*)['\"]");
    private static final Pattern ORDER = Pattern.compile("['\"]fortran_order['\"]\\s*:\\s*(True|False)");
    private static final Pattern SHAPE = Pattern.compile("['\"]shape['\"]\\s*:\\s*\\(([\\d\\s,L]*)\\)");

    /** Parses the first bytes of a file. Messages continue a sentence that starts with the file's name. */
    static NpyHeader parse(byte[] start) {
        String text = new String(start, ISO_8859_1);
        if (text.startsWith("PK")) {
            throw new InvalidInputException("is a ZIP archive, such as .npz or .pt; save the array with numpy.save");
        }
        if (!text.startsWith(MAGIC) && !MAGIC.startsWith(text)) {
            throw new InvalidInputException("is not a .npy file; save the array with numpy.save");
        }
        if (start.length < 12) {
            throw truncated();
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
            throw truncated();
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
        String code = type.find() ? type.group(2) : "structured";
        NumberType numberType = NumberType.withCode(code)
                .orElseThrow(() -> new InvalidInputException(
                        "holds elements of type '" + code + "'; save an array of integers or floats"));
        try {
            List<Long> sizes = Pattern.compile("\\d+")
                    .matcher(shape.group(1))
                    .results()
                    .map(size -> Long.valueOf(size.group()))
                    .toList();
            return new NpyHeader(
                    numberType,
                    type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
                    order.group(1).equals("True"),
                    sizes,
                    header.length());
        } catch (NumberFormatException e) {
            throw damaged();
        }
    }

    /** The header of a row-major int8 array. */
    static byte[] forBytes(List<Long> shape) {
        String dictionary = "{'descr': '|i1', 'fortran_order': False, 'shape': " + format(shape) + ", }";
        int padding = Math.floorMod(-(10 + dictionary.length() + 1), ALIGNMENT);
        byte[] text = (dictionary + " ".repeat(padding) + "\n").getBytes(ISO_8859_1);
        return ByteBuffer.allocate(10 + text.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((MAGIC + "\1\0").getBytes(ISO_8859_1))
                .putShort((short) text.length)
                .put(text)
                .array();
    }

    static String format(List<Long> shape) {
        return shape.stream().map(String::valueOf).collect(joining(", ", "(", ")"));
    }

    long dataBytes() {
        try {
            return shape.stream().reduce((long) type.bytes(), Math::multiplyExact);
        } catch (ArithmeticException e) {
            throw damaged();
        }
    }

    private static InvalidInputException truncated() {
        return new InvalidInputException("is truncated inside its header; copy or save it again");
    }

    private static InvalidInputException damaged() {
        return new InvalidInputException("has a damaged header; save it again with numpy.save");
    }
}
