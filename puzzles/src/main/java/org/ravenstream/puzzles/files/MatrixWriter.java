package org.ravenstream.puzzles.files;

import com.google.common.collect.Lists;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;

/** Writes matrices as int8, in the format that a file's name calls for. A file is replaced only once it is whole. */
public final class MatrixWriter {
    public static final List<String> EXTENSIONS = List.of(".npy", ".npz", ".safetensors");

    static final String MATRICES = "matrices";

    private record Named(String name, List<Long> shape, AtomicFile.Content bytes) {
        void writeNpy(OutputStream out) throws IOException {
            out.write(NpyHeader.forBytes(shape));
            bytes.writeTo(out);
        }
    }

    private MatrixWriter() {}

    /** Writes the array {@code matrices}. */
    public static void write(Path path, Layout layout, long count, Iterator<Matrix> matrices) throws IOException {
        write(path, List.of(matrices(layout, count, matrices)));
    }

    /** Also writes each matrix's rule, as the array {@code rules} or to {@link #rulesBeside}. */
    public static void write(Path path, Layout layout, int count, Iterator<Matrix> matrices, IntUnaryOperator ruleAt)
            throws IOException {
        Named rules = new Named("rules", List.of((long) count), out -> {
            for (int index = 0; index < count; index++) {
                out.write(ruleAt.applyAsInt(index));
            }
        });
        Optional<Path> beside = rulesBeside(path);
        if (beside.isPresent()) {
            write(path, layout, count, matrices);
            write(beside.get(), List.of(rules));
        } else {
            write(path, List.of(matrices(layout, count, matrices), rules));
        }
    }

    /** Where the rules go if the file can hold only one array. */
    public static Optional<Path> rulesBeside(Path path) {
        return Optional.of(path)
                .filter(file -> hasExtension(file, ".npy"))
                .map(file -> file.resolveSibling(file.getFileName().toString().replaceFirst("....$", ".rules$0")));
    }

    private static Named matrices(Layout layout, long count, Iterator<Matrix> matrices) {
        return new Named(MATRICES, layout.shape(count), out -> {
            byte[] elements = new byte[Matrix.CELLS];
            for (long i = 0; i < count; i++) {
                Matrix matrix = matrices.next();
                for (int cell = 0; cell < Matrix.CELLS; cell++) {
                    elements[layout.offsetOf(cell)] = matrix.cell(cell);
                }
                out.write(elements);
            }
        });
    }

    private static void write(Path path, List<Named> arrays) throws IOException {
        AtomicFile.write(path, out -> {
            if (hasExtension(path, ".npz")) {
                writeNpz(arrays, out);
            } else if (hasExtension(path, ".safetensors")) {
                writeSafetensors(arrays, out);
            } else {
                arrays.get(0).writeNpy(out);
            }
        });
    }

    private static void writeNpz(List<Named> arrays, OutputStream out) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(CloseShieldOutputStream.wrap(out))) {
            zip.setLevel(Deflater.BEST_SPEED);
            OutputStream buffered = new BufferedOutputStream(zip);
            for (Named array : arrays) {
                ZipEntry entry = new ZipEntry(array.name() + ".npy");
                // A fixed time, so that equal arrays give equal files.
                entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
                zip.putNextEntry(entry);
                array.writeNpy(buffered);
                buffered.flush();
            }
        }
    }

    private static void writeSafetensors(List<Named> arrays, OutputStream out) throws IOException {
        SafetensorsHeader.write(
                Lists.transform(
                        arrays,
                        array -> new SafetensorsHeader.Entry(
                                array.name(),
                                "I8",
                                array.shape(),
                                array.shape().stream().reduce(1L, Math::multiplyExact))),
                Map.of(),
                out);
        for (Named array : arrays) {
            array.bytes().writeTo(out);
        }
    }

    private static boolean hasExtension(Path path, String extension) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(extension);
    }
}
