package org.ravenstream.puzzles.scoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PanelSets;

class CopyIndexTest {
    private final List<Matrix> train =
            MatrixSpec.DEFAULT.matrices(Split.TRAIN).limit(100).toList();
    private final CopyIndex index = CopyIndex.inMemory(train);

    @Test
    void rearrangingObjectsHidesACopyOnlyFromTheExactLevels() {
        Matrix original = train.get(7);
        Matrix rearranged = PanelSets.arrange(
                IntStream.range(0, 9)
                        .mapToObj(panel -> PanelSets.of(original, panel))
                        .toList(),
                Seeds.random(1));

        assertThat(index.copies(CopyLevel.MATRIX, rearranged)).isZero();
        assertThat(index.copies(CopyLevel.ROW, rearranged)).isZero();
        assertThat(index.copies(CopyLevel.ARRANGEMENT_FREE_MATRIX, rearranged)).isEqualTo(1);
        assertThat(index.copies(CopyLevel.ARRANGEMENT_FREE_ROW, rearranged)).isEqualTo(3);
    }

    @Test
    void aRowIsACopyWhereverItLies() {
        Matrix rotated = Matrix.rounding(cell -> train.get(3).cell((cell + 81) % Matrix.CELLS));

        assertThat(index.copies(CopyLevel.MATRIX, rotated)).isZero();
        assertThat(index.copies(CopyLevel.ROW, rotated)).isEqualTo(3);
    }

    @Test
    void everyCellMatters() {
        for (int changed = 0; changed < Matrix.CELLS; changed++) {
            byte[] cells = train.get(0).toBytes();
            cells[changed] = 99;
            assertThat(index.copies(CopyLevel.PANEL, Matrix.of(cells))).isEqualTo(8);
            assertThat(index.copies(CopyLevel.SIZE_ROW, Matrix.of(cells))).isEqualTo(changed % 3 == 1 ? 2 : 3);
        }
    }

    @Test
    void aMappedIndexAnswersAsOneInMemoryDoes(@TempDir Path folder) throws IOException {
        CopyIndex.write(train, folder.resolve("index"));
        CopyIndex mapped = CopyIndex.map(folder.resolve("index"));
        List<Matrix> queries =
                MatrixSpec.DEFAULT.matrices(Split.TRAIN).limit(300).toList();

        assertThat(mapped.copies(CopyLevel.MATRIX, queries)).isEqualTo(100);
        for (CopyLevel level : CopyLevel.ALL) {
            assertThat(mapped.copies(level, queries)).isEqualTo(index.copies(level, queries));
        }
    }
}
