package org.ravenstream.bench;

import static com.google.common.base.Preconditions.checkState;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PackedMatrices;
import org.ravenstream.puzzles.rules.Checker;

/** Generating and checking, on one core. */
public record PuzzleSuite(int rounds) implements Suite {
    private static final DatasetSpec DATASET = DatasetSpec.DEFAULT;
    private static final int WARM_UPS = 2;

    @Override
    public void run(Path scratch, Consumer<Result> results) {
        PackedMatrices matrices = new PackedMatrices(DATASET.size(Split.TRAIN));
        double millions = (double) matrices.size() * Matrix.ROWS / 1e6;
        Runnable generate = () -> {
            for (int index = 0; index < matrices.size(); index++) {
                matrices.put(index, DATASET.matrixAt(Split.TRAIN, index));
            }
        };
        results.accept(Result.of("Generating", millions / seconds(generate), "million rows/s")
                .atLeast(0.5));
        Runnable check = () -> {
            int consistent = 0;
            for (Matrix matrix : matrices) {
                consistent += Checker.check(matrix).isC3() ? 1 : 0;
            }
            checkState(consistent == matrices.size(), "a generated matrix breaks its rule");
        };
        results.accept(Result.of("Checking", millions / seconds(check), "million rows/s")
                .atLeast(5));
    }

    private double seconds(Runnable work) {
        Rounds.of(WARM_UPS, work);
        return Rounds.of(rounds, work).median();
    }
}
