package org.ravenstream.exchange.puzzles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.files.PuzzleFile;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.pictures.ChoicePuzzle;

class PuzzleFileTest {
    private static final String PGM = "x/PGM_attrs.line.type_val_12.npz";

    @ParameterizedTest
    @CsvSource({"|u1, false", "<i8, false", ">i4, false", "|u1, true"})
    void aPgmImageIsReshapedAndNeverTransposed(String type, boolean columnMajor) throws IOException {
        PuzzleFile file = PuzzleFile.read(PGM, PuzzleFiles.pgm(3, 160, type, columnMajor));

        assertThat(file.puzzle().pictures().side()).isEqualTo(160);
        assertThat(Byte.toUnsignedInt(file.puzzle().pictures().panel(9)[160 * 7 + 100]))
                .isEqualTo(PuzzleFiles.pixel(3, 25_600 * 9 + 160 * 7 + 100));
        assertThat(file.puzzle().target()).isEqualTo(3);
        assertThat(file.group()).isEqualTo("attrs.line.type");
        assertThat(file.rules()).containsExactly("shape-colour progression", "line-type xor");
    }

    @ParameterizedTest
    @CsvSource({
        "my_train_data/test/RAVEN_6_val.npz, VALIDATION",
        "val/raven_8_TEST.NPZ, TEST",
        "PGM_attr.rel.pairs_train_0.npz, TRAIN",
        "RAVEN_0_train.npz/other.npz,"
    })
    void onlyAFilesOwnNameGivesItsSplit(String name, Split split) {
        assertThat(PuzzleFile.splitOf(name)).isEqualTo(Optional.ofNullable(split));
    }

    static Stream<Arguments> misshapen() throws IOException {
        List<Integer> shape = List.of(16, 8, 8);
        return Stream.of(
                Arguments.of(PuzzleFiles.raven(PuzzleFiles.npy("|u1", false, shape, i -> 0), 8), "target that is not"),
                Arguments.of(PuzzleFiles.raven(PuzzleFiles.npy("<i2", false, shape, i -> 256), 0), "pixel value 256"),
                Arguments.of(
                        PuzzleFiles.raven(PuzzleFiles.npy("|u1", false, List.of(9, 8, 8), i -> 0), 0),
                        "shape (9, 8, 8)"),
                Arguments.of(PuzzleFiles.raven(new byte[9 << 20], 0), "over 8 MB"),
                Arguments.of(
                        PuzzleFiles.zip(Map.of("target.npy", PuzzleFiles.npy("<i8", false, List.of(), i -> 0))),
                        "called image"),
                Arguments.of(new byte[0], "damaged"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("misshapen")
    void aMisshapenFileIsRefusedWithTheCause(byte[] content, String cause) {
        assertThatThrownBy(() -> PuzzleFile.read(PGM, content))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void damageIsRefusedOrHarmless() throws IOException {
        byte[] clean = PuzzleFiles.pgm(1, 8, "|u1", false);
        ChoicePuzzle puzzle = PuzzleFile.read(PGM, clean).puzzle();
        RandomGenerator random = Seeds.random(1);
        int refused = 0;
        for (int trial = 0; trial < 1000; trial++) {
            byte[] damaged = trial % 10 == 0 ? Arrays.copyOf(clean, random.nextInt(1, clean.length)) : clean.clone();
            damaged[random.nextInt(damaged.length)] ^= (byte) random.nextInt(1, 256);
            try {
                assertThat(PuzzleFile.read(PGM, damaged).puzzle())
                        .usingRecursiveComparison()
                        .isEqualTo(puzzle);
            } catch (InvalidInputException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(400);
    }
}
