package org.ravenstream.puzzles.scoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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

        assertThat(copies(CopyLevel.MATRIX, rearranged)).isZero();
        assertThat(copies(CopyLevel.ROW, rearranged)).isZero();
        assertThat(copies(CopyLevel.ARRANGEMENT_FREE_MATRIX, rearranged)).isEqualTo(1);
        assertThat(copies(CopyLevel.ARRANGEMENT_FREE_ROW, rearranged)).isEqualTo(3);
    }

    @Test
    void aRowIsACopyWhereverItLies() {
        Matrix rotated = Matrix.rounding(cell -> train.get(3).cell((cell + 81) % Matrix.CELLS));

        assertThat(copies(CopyLevel.MATRIX, rotated)).isZero();
        assertThat(copies(CopyLevel.ROW, rotated)).isEqualTo(3);
    }

    @Test
    void everyCellMatters() {
        for (int changed = 0; changed < Matrix.CELLS; changed++) {
            byte[] cells = train.get(0).toBytes();
            cells[changed] = 99;
            assertThat(copies(CopyLevel.PANEL, Matrix.of(cells))).isEqualTo(8);
            assertThat(copies(CopyLevel.SIZE_ROW, Matrix.of(cells))).isEqualTo(changed % 3 == 1 ? 2 : 3);
        }
    }

    @Test
    void aMappedIndexAnswersAsOneInMemoryDoes(@TempDir Path folder) throws IOException {
        CopyIndex.write(train, folder.resolve("index"));
        CopyIndex mapped = CopyIndex.map(folder.resolve("index"));
        List<Matrix> queries =
                MatrixSpec.DEFAULT.matrices(Split.TRAIN).limit(300).toList();

        assertThat(mapped.copiedItems(CopyLevel.MATRIX, queries).cardinality()).isEqualTo(100);
        for (CopyLevel level : CopyLevel.ALL) {
            assertThat(mapped.copiedItems(level, queries)).isEqualTo(index.copiedItems(level, queries));
        }
    }

    @Test
    void countsGrowWithEachShardAndOnlyMatricesWithNoCopiedRowAreNovel() {
        Matrix unseen = MatrixSpec.DEFAULT.matrixAt(Split.CONTROL, 17);
        CopyCounts counts = new CopyCounts(index, Optional.of(CopyIndex.inMemory(List.of(unseen))));
        counts.add(train.subList(0, 5));

        assertThat(counts.add(List.of(unseen, train.get(1).withoutLastPanel())).get(CopyLevel.ROW).stream())
                .containsExactly(3, 4);
        assertThat(List.of(
                        counts.inTraining(CopyLevel.ROW), counts.inControl(CopyLevel.ROW), counts.items(CopyLevel.ROW)))
                .containsExactly(17L, 3L, 21L);
        assertThat(counts.novel().c3()).isEqualTo(1);
    }

    private int copies(CopyLevel level, Matrix matrix) {
        return index.copiedItems(level, List.of(matrix)).cardinality();
    }
}
