package org.ravenstream.puzzles.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.puzzles.Host;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.scoring.ConsistencyCounts;

class MatrixFileTest {
    private final List<Matrix> matrices =
            MatrixSpec.DEFAULT.matrices(Split.TEST).limit(80).toList();

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Layout.class)
    void everyLayoutIsReadAsItWasWritten(Layout layout) throws IOException {
        MatrixFile file = MatrixFile.open(written(layout), new Hints(List.of(), Optional.of(layout), Optional.empty()));

        assertThat(file).containsExactlyElementsOf(matrices);
        assertThat(file.layouts()).containsExactly(layout);
    }

    @Test
    void floatsRoundHalfToEvenAndSaturate() throws IOException {
        ByteBuffer data = ByteBuffer.allocate(4 * Matrix.CELLS);
        data.asFloatBuffer().put(new float[] {0.5f, 1.5f, 2.5f, -0.5f, -1.5f, 255, -257, 1e30f});
        Hints raw = new Hints(List.of(), Optional.empty(), Optional.of(Hints.Values.RAW));

        assertThat(MatrixFile.open(npy(">f4", "(1, 81, 3)", data.array()), raw)
                        .get(0)
                        .toBytes())
                .startsWith(0, 2, 2, 0, -2, 127, -128, 127);
    }

    @Test
    void unsignedAndShiftedValuesAreBroughtBack() throws IOException {
        byte[] cells = Matrix.pack(matrices).array();
        assertThat(MatrixFile.open(npy("|u1", "(80, 81, 3)", cells))).isEqualTo(matrices);

        IntStream.range(0, cells.length).forEach(i -> cells[i]++);
        Path tokens = npy("|u1", "(80, 81, 3)", cells);

        assertThatThrownBy(() -> MatrixFile.open(tokens)).hasMessageContaining("give --values shifted");
        assertThat(MatrixFile.open(tokens, new Hints(List.of(), Optional.empty(), Optional.of(Hints.Values.SHIFTED))))
                .isEqualTo(matrices);
    }

    @Test
    void wildNoiseIsOfNoScale() throws IOException {
        ByteBuffer data = ByteBuffer.allocate(4 * Matrix.CELLS);
        RandomGenerator random = Seeds.random(0);
        IntStream.range(0, Matrix.CELLS).forEach(unused -> data.putFloat((float) random.nextGaussian(0, 5)));

        assertThatThrownBy(() -> MatrixFile.open(npy(">f4", "(1, 81, 3)", data.array())))
                .hasMessageContaining("is too noisy");
    }

    @Test
    void aGapOfZerosIsReadOnlyOnRequest() throws IOException {
        byte[] cells = Matrix.pack(matrices).array();
        Arrays.fill(cells, 20 * Matrix.CELLS, 40 * Matrix.CELLS, (byte) 0);
        Path file = npy("|i1", "(80, 81, 3)", cells);

        assertThatThrownBy(() -> List.copyOf(MatrixFile.open(file)))
                .isInstanceOf(UnfinishedFileException.class)
                .hasMessageContaining("matrix 20 is all zeros");
        assertThat(List.copyOf(
                        MatrixFile.open(file, new Hints(List.of(), Optional.empty(), Optional.empty(), true, ""))))
                .hasSize(80);
    }

    @Test
    void aOneHotFileShowsItsGapsToo() throws IOException {
        byte[] channels = new byte[2 * 27 * 81];
        channels[0] = 1;

        assertThatThrownBy(() -> List.copyOf(MatrixFile.open(npy("|i1", "(2, 27, 9, 9)", channels))))
                .hasMessageContaining("matrix 1 is all zeros");
    }

    @Test
    void rowsOfSomeRulesAreGroupedWithinEachAndNoneIsLost() throws IOException {
        byte[] rows = Arrays.copyOf(Matrix.pack(matrices).array(), 8 * 81);

        assertThat(MatrixFile.open(npy("|i1", "(2, 4, 3, 9, 3)", rows)))
                .flatMap(matrix -> Lists.partition(Bytes.asList(matrix.toBytes()), 81))
                .isEqualTo(Stream.of(0, 1, 2, 3, 0, 1, 4, 5, 6, 7, 4, 5)
                        .map(Lists.partition(Bytes.asList(rows), 81)::get)
                        .toList());
    }

    @Test
    void aValueThatIsNotANumberNamesItsMatrix() throws IOException {
        ByteBuffer data = ByteBuffer.allocate(8 * Matrix.CELLS).putFloat(4 * 300, Float.NaN);
        MatrixFile file = MatrixFile.open(npy(">f4", "(2, 81, 3)", data.array()));

        assertThatThrownBy(() -> file.get(1)).hasMessageContaining("in matrix 1 a value is NaN");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "|i1; (2, 9, 9, 3); 486; could be read in two ways",
                "|i1; (2, 9, 3, 9); 486; reshape it to one of",
                "|i1; (4, 3, 9, 3); 324; reshape it to one of",
                "|i1; (); 1; reshape it to one of",
                "|i1; (2, 81, 3); 485; is truncated",
                "|i1; (2, 81, 3); 487; after its array",
                "|i1; (0, 81, 3); 0; holds 0 matrices",
                "|i1; (9000000000000, 81, 3); 243; is truncated",
                "<f8; (999999999999999999, 81, 3); 243; damaged header",
                "|O; (1, 81, 3); 243; type 'O'"
            })
    void aFileThatCannotBeUsedIsRefusedWithItsCause(String type, String shape, int bytes, String cause)
            throws IOException {
        Path file = npy(type, shape, new byte[bytes]);

        assertThatThrownBy(() -> MatrixFile.open(file))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageStartingWith(file.toString())
                .hasMessageContaining(cause);
    }

    @Test
    void damageToTheHeaderIsRefusedOrHarmless() throws IOException {
        byte[] clean = Files.readAllBytes(written(Layout.GRID));
        RandomGenerator random = Seeds.random(5);
        int refused = 0;
        for (int trial = 0; trial < 500; trial++) {
            byte[] damaged = Arrays.copyOf(clean, trial < 130 ? trial : clean.length);
            if (trial >= 130) {
                damaged[random.nextInt(128)] = (byte) random.nextInt();
            }
            try {
                assertThat(MatrixFile.open(Files.write(folder.resolve(trial + ".npy"), damaged)))
                        .isEqualTo(matrices);
            } catch (InvalidInputException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(250);
    }

    @Test
    void aFileOfOverFourGigabytesIsReadAcrossItsMappings() throws IOException {
        int count = 5_000_000;
        Path file = npy(">i4", "(" + count + ", 81, 3)", new byte[0]);
        long start = Files.size(file);
        ByteBuffer cells = ByteBuffer.allocate(4 * Matrix.CELLS);
        IntStream.range(0, Matrix.CELLS)
                .forEach(cell -> cells.putInt(matrices.get(0).cell(cell)));
        List<Integer> places = List.of((int) (((1L << 30) - start) / cells.capacity()), count - 1);
        try (FileChannel sparse = FileChannel.open(file, StandardOpenOption.WRITE)) {
            for (int place : places) {
                sparse.write(cells.rewind(), start + (long) place * cells.capacity());
            }
        }
        assertThat(places).map(MatrixFile.open(file)::get).containsOnly(matrices.get(0));
    }

    @Test
    void aWriteRemovesWhatAKilledWriterLeftAndNotWhatALiveOneHolds() throws Exception {
        Process ended =
                new ProcessBuilder(ProcessHandle.current().info().command().orElseThrow(), "-version").start();
        ended.waitFor();
        List<Path> partial = Stream.of(
                        ended.pid() + "@" + Host.name(), ProcessHandle.current().pid() + "@" + Host.name(), "1@another")
                .map(writer -> folder.resolve("." + writer + "." + UUID.randomUUID() + ".partial"))
                .toList();
        for (Path file : partial) {
            Files.createFile(file);
        }

        written(Layout.GRID);

        assertThat(partial).map(Files::exists).containsExactly(false, true, true);
    }

    @Test
    void aFailedWriteLeavesTheOldFile() throws IOException {
        Path file = written(Layout.GRID);

        assertThatThrownBy(() -> MatrixWriter.write(file, Layout.GRID, 81, matrices.iterator()))
                .isInstanceOf(NoSuchElementException.class);
        assertThat(MatrixFile.open(file)).isEqualTo(matrices);
        assertThat(folder.toFile().list()).containsExactly("matrices.npy");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "grid-float16.npy",
                "grid-float32.npy",
                "grid-float64-fortran.npy",
                "grid-int16-big-endian.npy",
                "nested-int64.npy",
                "sequence-int32.npy",
                "grid-bfloat16.safetensors",
                "grid-compressed.npz",
                "grid-float32.pt",
                "grid-strided-view.pt",
                "sequence-in-dict.pt"
            })
    @EnabledIfSystemProperty(named = "raven.reference", matches = ".+")
    void filesAsNumPyAndPyTorchSaveThemGiveTheSameCounts(String name) throws IOException {
        ConsistencyCounts counts = new ConsistencyCounts();
        MatrixFile.open(Path.of(System.getProperty("raven.reference"), "genraven", "forms", name))
                .forEach(counts::add);

        assertThat(List.of(counts.matrices(), counts.validRows(), counts.c3(), counts.c23()))
                .containsExactly(32L, 91L, 18L, 24L);
    }

    private Path written(Layout layout) throws IOException {
        Path file = folder.resolve("matrices.npy");
        MatrixWriter.write(file, layout, matrices.size(), matrices.iterator());
        return file;
    }

    private Path npy(String type, String shape, byte[] data) throws IOException {
        String header = "{'descr': '" + type + "', 'fortran_order': False, 'shape': " + shape + ", }\n";
        Path file = folder.resolve("made.npy");
        Files.writeString(file, "\u0093NUMPY\1\0" + (char) header.length() + "\0" + header, ISO_8859_1);
        return Files.write(file, data, StandardOpenOption.APPEND);
    }
}
