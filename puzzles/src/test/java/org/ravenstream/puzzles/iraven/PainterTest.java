package org.ravenstream.puzzles.iraven;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Ints;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.pictures.AreaAverage;
import org.ravenstream.puzzles.pictures.Pictures;

class PainterTest {
    private static final int SIDE = Painter.FULL_SIDE;
    private static final Painter FULL = new Painter(SIDE);

    @ParameterizedTest
    @MethodSource("org.ravenstream.puzzles.iraven.RealPuzzles#all")
    @EnabledIfSystemProperty(named = "raven.reference", matches = ".+", disabledReason = "no reference data")
    void aRealPuzzleRedrawnFromItsDescriptionMatchesItsPictures(RealPuzzles.Real real) {
        Pictures ours =
                FULL.draw(real.symbolic().configuration(), real.symbolic().panels());

        assertThat(IntStream.range(0, Pictures.PANELS)
                        .map(panel -> unmatched(
                                ours.panel(panel),
                                real.file().puzzle().pictures().panel(panel)))
                        .max()
                        .orElseThrow())
                .isLessThanOrEqualTo(10);
    }

    @Test
    void theComparisonNoticesAWrongTypeSizeColourOrAngle() {
        Shape right = new Shape(0, 0, 3, 2, 4, 2);

        assertThat(List.of(
                        right.with(Trait.TYPE, 4),
                        right.with(Trait.SIZE, 3),
                        right.with(Trait.COLOUR, 5),
                        new Shape(0, 0, 3, 2, 4, 4)))
                .allSatisfy(wrong ->
                        assertThat(unmatched(alone(right), alone(wrong))).isGreaterThan(10));
    }

    @ParameterizedTest
    @ValueSource(ints = {24, 80, 224})
    void drawingAtAnotherSideIsNearlyTheSameAsResizing(int side) {
        Painter painter = new Painter(side);
        for (Configuration configuration : Configuration.values()) {
            SymbolicPuzzle puzzle = IRaven.puzzle(configuration, Seeds.random(side));
            byte[] drawn = painter.draw(configuration, puzzle.panels()).pixels();
            byte[] resized =
                    FULL.draw(configuration, puzzle.panels()).resized(side).pixels();

            assertThat(IntStream.range(0, drawn.length)
                            .map(i -> Math.abs(Byte.toUnsignedInt(drawn[i]) - Byte.toUnsignedInt(resized[i])))
                            .average()
                            .orElseThrow())
                    .isLessThan(0.3);
        }
    }

    @Test
    void resizingAveragesAreas() {
        byte[] picture = {0, 90, (byte) 180, 0, 90, (byte) 180, 90, 90, 90};

        assertThat(new AreaAverage(3, 2).of(picture)).containsExactly(30, 150, 70, 110);
        assertThat(new AreaAverage(1, 2).of(new byte[] {7})).containsExactly(7, 7, 7, 7);
    }

    private static byte[] alone(Shape shape) {
        return FULL.draw(Configuration.CENTER, Collections.nCopies(Pictures.PANELS, List.of(shape)))
                .panel(0);
    }

    /** Pixels that lie over 16 levels outside the range of the other picture's 5×5 neighbourhood, either way round. */
    private static int unmatched(byte[] one, byte[] other) {
        return (int) IntStream.range(0, one.length)
                .filter(pixel ->
                        one[pixel] != other[pixel] && (isOutside(one, other, pixel) || isOutside(other, one, pixel)))
                .count();
    }

    private static boolean isOutside(byte[] one, byte[] other, int pixel) {
        int[] around = IntStream.range(0, 25)
                .map(i -> Byte.toUnsignedInt(other[
                        SIDE * Ints.constrainToRange(pixel / SIDE + i / 5 - 2, 0, SIDE - 1)
                                + Ints.constrainToRange(pixel % SIDE + i % 5 - 2, 0, SIDE - 1)]))
                .toArray();
        int grey = Byte.toUnsignedInt(one[pixel]);
        return grey < Ints.min(around) - 16 || grey > Ints.max(around) + 16;
    }
}
