package org.ravenstream.puzzles.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;

class ArrayFileTest {
    private static final String TENSOR =
            "ctorch._utils\n_rebuild_tensor_v2\n((Vstorage\nctorch\nShortStorage\nV0\nVcpu\nK\1tQ";

    private final List<Matrix> matrices =
            MatrixSpec.DEFAULT.matrices(Split.TEST).limit(40).toList();

    @TempDir
    Path folder;

    @Test
    @EnabledIfSystemProperty(named = "raven.torch", matches = ".+")
    void pythonReadsWhatWeWriteAndWeReadWhatItSaves() throws Exception {
        for (String extension : MatrixWriter.EXTENSIONS) {
            MatrixWriter.write(
                    folder.resolve("ours" + extension), Layout.GRID, 40, matrices.iterator(), index -> index);
        }
        Process python = new ProcessBuilder(
                        System.getProperty("raven.torch"), "src/test/python/save_forms.py", folder.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(python.getInputStream().readAllBytes(), UTF_8);
        assertThat(python.waitFor()).as(output).isZero();

        assertThat(folder.resolve("forms").toFile().listFiles())
                .hasSize(32)
                .allSatisfy(file -> assertThat(MatrixFile.open(file.toPath())).isEqualTo(matrices));
        assertThat(folder.resolve("trap")).doesNotExist();
        assertThat(ArrayFile.open(folder.resolve("forms/protocol-2.pt")).options())
                .containsEntry("heads", "4");
        assertThat(ArrayFile.open(folder.resolve("forms/protocol-5.pt")).options())
                .containsEntry("heads", "4");
        assertThat(ArrayFile.open(folder.resolve("singles.pt")).arrays())
                .hasSize(40)
                .doesNotContainKey("");
        assertRefused(folder.resolve("pair.pt"), "several arrays that could be meant: 0");
        assertRefused(folder.resolve("rivals.pt"), "several arrays that could be meant: samples");
        assertThatThrownBy(() -> MatrixFile.open(
                        folder.resolve("rivals.pt"), new Hints(List.of("samples"), Optional.empty(), Optional.empty())))
                .hasMessageContaining("torch.from_numpy");
        Map<String, StoredArray> numbers =
                ArrayFile.open(folder.resolve("numbers.pt")).arrays();
        assertThat(numbers)
                .hasSize(20)
                .allSatisfy((name, array) ->
                        assertThat(values(array)).as(name).isEqualTo(values(numbers.get(name.replace("/0", "/1")))));
    }

    @Test
    void aBigEndianTensorIsReadThroughItsStridesAndOffset() throws IOException {
        Path file = zip(Map.of(
                "a/data.pkl", TENSOR + "K\1K\2K\2\u0086K\1K\2\u0086\u0089NtR.",
                "a/byteorder", "big",
                "a/data/0", "\0\0\0\1\0\2\0\3\1\4"));
        assertThat(values(ArrayFile.open(file).arrays().get(""))).containsExactly(1.0, 3.0, 2.0, 260.0);
    }

    static Stream<Arguments> pickles() {
        return Stream.of(
                Arguments.of(TENSOR + "K\0K\3\u0085K\1\u0085\u0089NtR.", "needs more than the 4 bytes"),
                Arguments.of(TENSOR + "K\0J\0\0\0\177\u0085K\0\u0085\u0089NtR.", "needs more than the 4 bytes"),
                Arguments.of(TENSOR + "J\377\377\377\377K\1\u0085K\1\u0085\u0089NtR.", "damaged header"),
                Arguments.of("X\360\377\377\177.", "damaged pickle"),
                Arguments.of("N" + "\u0085".repeat(100_000) + ".", "nests more than 32 deep"),
                Arguments.of("]2a.", "nests more than 32 deep"),
                Arguments.of("N" + "2\u0086".repeat(31) + ".", "holds over 2000000 values"),
                Arguments.of("N0".repeat(1_000_001), "over 2000000 instructions"),
                Arguments.of("(ios\nsystem\n.", "is not pickled as torch.save does it"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("pickles")
    void aPickleBeyondALimitIsRefused(String pickle, String cause) throws IOException {
        assertRefused(zip(Map.of("a/data.pkl", pickle, "a/data/0", "\0\0\0\0")), cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"../x.npy", "/x.npy", "a/../../x.npy", "..\\x.npy", "C:x.npy"})
    void anEntryOutsideItsFolderIsRefused(String name) throws IOException {
        assertRefused(zip(Map.of(name, "x")), "points outside its folder");
    }

    @Test
    void aZipThatExpandsTooFarIsRefusedWhateverItDeclares() throws IOException {
        Path file = zip(Map.of("x.npy", "\0".repeat(100 << 20)));
        assertRefused(file, "over 250 times its size");

        byte[] bytes = Files.readAllBytes(file);
        int directory = new String(bytes, ISO_8859_1).lastIndexOf("PK\1\2");
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(directory + 24, 1000);
        assertRefused(Files.write(folder.resolve("lying.npz"), bytes), "damaged as a ZIP file");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{'x':{'dtype':'I8','shape':[9000000000],'data_offsets':[0,9000000000]}} | is truncated",
                "{'x':{'dtype':'I8','shape':[9000000000],'data_offsets':[0,4]}} | is truncated",
                "{'x':{'dtype':'I8','shape':[-4],'data_offsets':[0,4]}} | damaged header",
                "{'x':{'dtype':'I8','shape':[2],'data_offsets':[2,4]}} | damaged header",
                "{'x':[ | damaged header"
            })
    void aSafetensorsHeaderThatDoesNotFitItsFileIsRefused(String json, String cause) throws IOException {
        String text = (char) json.length() + "\0".repeat(7) + json.replace('\'', '"') + "1234";
        assertRefused(Files.writeString(folder.resolve("x.safetensors"), text, ISO_8859_1), cause);
    }

    @Test
    void aPlainPickleOrAnyOtherFileIsRefusedWithItsCure() throws IOException {
        assertRefused(
                Files.writeString(folder.resolve("old.pt"), "\u0080\2 and so on", ISO_8859_1), "newer torch.save");
        assertRefused(Files.writeString(folder.resolve("text.npy"), "1,2,3\n4,5,6\n"), "is not a .npy, .npz");
    }

    /** An uncompressed array's numbers have no checksum, so damage there may change them, but nothing worse. */
    @ParameterizedTest
    @ValueSource(strings = {".npz", ".safetensors"})
    void aFileThatIsCutShortIsRefusedAndOtherDamageGivesNoOtherFailure(String extension) throws IOException {
        Path clean = folder.resolve("clean" + extension);
        MatrixWriter.write(clean, Layout.GRID, 1, matrices.iterator(), index -> index);
        byte[] bytes = Files.readAllBytes(clean);
        RandomGenerator random = Seeds.random(3);
        int refused = 0;
        for (int trial = 0; trial < 300; trial++) {
            assertRefused(
                    Files.write(folder.resolve(trial + ".cut"), Arrays.copyOf(bytes, random.nextInt(bytes.length))),
                    "");
            byte[] damaged = bytes.clone();
            damaged[random.nextInt(bytes.length)] ^= (byte) random.nextInt(1, 256);
            try {
                MatrixFile read = MatrixFile.open(Files.write(folder.resolve(trial + ".damaged"), damaged));
                assertThat(List.copyOf(read))
                        .hasSize(1)
                        .matches(one -> !extension.equals(".npz") || matrices.containsAll(one));
            } catch (InvalidInputException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(60);
    }

    @Test
    void aMutatedPickleIsReadOrRefused() throws IOException {
        char[] clean = ("\u0080\2}q\0(X\1\0\0\0a" + TENSOR
                        + "K\0K\2\u0085K\1\u0085\u0089ccollections\nOrderedDict\n)RtRK\1](NNeu.")
                .toCharArray();
        RandomGenerator random = Seeds.random(4);
        Multiset<String> outcomes = HashMultiset.create();
        for (int trial = 0; trial < 1000; trial++) {
            char[] pickle = clean.clone();
            pickle[random.nextInt(pickle.length)] = (char) random.nextInt(0xa0);
            try {
                ArrayFile.open(zip(Map.of("a/data.pkl", new String(pickle), "a/data/0", "\7\0\7\0")))
                        .arrays()
                        .values()
                        .forEach(array -> outcomes.add(values(array).toString()));
            } catch (InvalidInputException e) {
                outcomes.add("refused");
            }
        }
        assertThat(outcomes.count("[7.0, 7.0]")).isGreaterThan(100);
        assertThat(outcomes.count("refused")).isGreaterThan(100);
    }

    private static void assertRefused(Path file, String cause) {
        assertThatThrownBy(() -> MatrixFile.open(file))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageStartingWith(file.toString())
                .hasMessageContaining(cause);
    }

    private static List<Double> values(StoredArray array) {
        return LongStream.range(0, array.size()).mapToObj(array::get).toList();
    }

    private Path zip(Map<String, String> entries) throws IOException {
        Path file = Files.createTempFile(folder, "made", ".zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(ISO_8859_1));
            }
        }
        return file;
    }
}
