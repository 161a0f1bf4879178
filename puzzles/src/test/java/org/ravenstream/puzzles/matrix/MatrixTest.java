package org.ravenstream.puzzles.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ravenstream.puzzles.Seeds;

class MatrixTest {
    private static final List<Integer> VALUES = List.of(-128, -2, -1, 0, 6, 7, 9, 10, 15, 16, 64, 127);

    @Test
    void aSlotIsWellFormedIfItsValuesAreAllInRangeOrAllEmpty() {
        for (int shape : VALUES) {
            for (int size : VALUES) {
                for (int colour : VALUES) {
                    List<Integer> slot = List.of(shape, size, colour);
                    Matrix matrix = Matrix.rounding(cell -> cell / 3 == 13 ? slot.get(cell % 3) : Matrix.EMPTY);
                    boolean inRange =
                            Channel.ALL.stream().allMatch(channel -> channel.allows(slot.get(channel.index())));
                    boolean expected = inRange || slot.equals(List.of(-1, -1, -1));

                    assertThat(matrix.isWellFormed(1, 4)).as("%s", slot).isEqualTo(expected);
                    assertThat(matrix.wellFormedSlots()).isEqualTo(expected ? 81 : 80);
                    assertThat(PanelSets.of(matrix, 1).slots()).isEqualTo(slot.contains(-1) ? 0 : 1 << 4);
                }
            }
        }
    }

    @Test
    void packedMatricesComeBackAsTheyWerePut() {
        List<Matrix> matrices = IntStream.range(0, 5000)
                .mapToObj(i -> Matrix.uniform(Seeds.random(i)))
                .toList();
        PackedMatrices packed = new PackedMatrices(matrices.size());
        IntStream.of(Seeds.permutation(matrices.size(), Seeds.random(1))).forEach(i -> packed.put(i, matrices.get(i)));

        assertThat(packed).isEqualTo(matrices);
        assertThatThrownBy(() -> packed.get(5000)).isInstanceOf(IndexOutOfBoundsException.class);
    }
}
