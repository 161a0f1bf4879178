package org.ravenstream.exchange.puzzles;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.ravenstream.puzzles.files.StoredArray;

/** Builds puzzle files to the datasets' descriptions, and packs them. Pixel i of puzzle n is (i + n) mod 251. */
final class PuzzleFiles {
    static final int SIDE = 16;

    private PuzzleFiles() {}

    static int pixel(int puzzle, int place) {
        return (place + puzzle) % 251;
    }

    /** With the rules shape colour progression, and line type XOR. */
    static byte[] pgm(int puzzle, int side, String type, boolean columnMajor) throws IOException {
        List<Integer> set = List.of(0, 2, 7, 12 + 1, 12 + 6, 12 + 8);
        IntUnaryOperator stored = i -> columnMajor ? (i % side * side + i / side % side) * 16 + i / (side * side) : i;
        return zip(Map.of(
                "image.npy", npy(type, columnMajor, List.of(side, side, 16), i -> pixel(puzzle, stored.applyAsInt(i))),
                "target.npy", npy("<i8", false, List.of(), i -> puzzle % 8),
                "relation_structure.npy", npy("|S1", false, List.of(2, 3), i -> 'x'),
                "relation_structure_encoded.npy", npy("<i8", false, List.of(4, 12), i -> set.contains(i) ? 1 : 0)));
    }

    static byte[] raven(int puzzle) throws IOException {
        return raven(npy("|u1", false, List.of(16, SIDE, SIDE), i -> pixel(puzzle, i)), puzzle % 8);
    }

    static byte[] raven(byte[] image, int target) throws IOException {
        return zip(Map.of("image.npy", image, "target.npy", npy("<i8", false, List.of(), i -> target)));
    }

    static byte[] npy(String type, boolean columnMajor, List<Integer> shape, IntUnaryOperator element) {
        String header = "{'descr': '" + type + "', 'fortran_order': " + (columnMajor ? "True" : "False") + ", 'shape': "
                + StoredArray.format(shape) + ", }\n";
        int count = shape.stream().reduce(1, (a, b) -> a * b);
        int width = type.charAt(2) - '0';
        ByteBuffer file = ByteBuffer.allocate(10 + header.length() + count * width)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put("\u0093NUMPY\1\0".getBytes(ISO_8859_1))
                .putShort((short) header.length())
                .put(header.getBytes(ISO_8859_1));
        for (int i = 0; i < count * width; i++) {
            int significance = type.startsWith(">") ? width - 1 - i % width : i % width;
            file.put((byte) ((long) element.applyAsInt(i / width) >> (8 * significance)));
        }
        return file.array();
    }

    static byte[] zip(Map<String, byte[]> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, byte[]> file :
                    new TreeMap<>(files).descendingMap().entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue());
            }
        }
        return bytes.toByteArray();
    }

    static byte[] tarGz(Map<String, byte[]> files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
            for (Map.Entry<String, byte[]> file : new TreeMap<>(files).entrySet()) {
                TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
                entry.setSize(file.getValue().length);
                tar.putArchiveEntry(entry);
                tar.write(file.getValue());
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    static Path folder(Path folder, Map<String, byte[]> files) throws IOException {
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Files.createDirectories(folder.resolve(file.getKey()).getParent());
            Files.write(folder.resolve(file.getKey()), file.getValue());
        }
        return folder;
    }
}
