package org.ravenstream.bench;

import static com.google.common.base.Preconditions.checkState;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.iraven.Configuration;
import org.ravenstream.puzzles.iraven.IRaven;
import org.ravenstream.puzzles.iraven.Painter;
import org.ravenstream.puzzles.iraven.SymbolicPuzzle;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PackedMatrices;
import org.ravenstream.puzzles.rules.Checker;

/** Generating, checking and drawing, on one core. */
public record PuzzleSuite(int rounds) implements Suite {
    private static final MatrixSpec DATASET = MatrixSpec.DEFAULT;
    private static final int WARM_UPS = 2;
    private static final int DRAWN = 500;
    private static final int DRAWN_SIDE = 80;

    @Override
    public void run(Path scratch, Consumer<Measurement> results) {
        PackedMatrices matrices = new PackedMatrices(DATASET.size(Split.TRAIN));
        double millions = (double) matrices.size() * Matrix.ROWS / 1e6;
        Runnable generate = () -> {
            for (int index = 0; index < matrices.size(); index++) {
                matrices.put(index, DATASET.matrixAt(Split.TRAIN, index));
            }
        };
        results.accept(Measurement.of("Generating", millions / seconds(generate), "million rows/s")
                .atLeast(0.5));
        Runnable check = () -> {
            int consistent = 0;
            for (Matrix matrix : matrices) {
                consistent += Checker.check(matrix).isC3() ? 1 : 0;
            }
            checkState(consistent == matrices.size(), "a generated matrix breaks its rule");
        };
        results.accept(Measurement.of("Checking", millions / seconds(check), "million rows/s")
                .atLeast(5));
        results.accept(drawing());
    }

    /** The slowest configuration's rate, once every shape has been met. */
    private Measurement drawing() {
        Painter painter = new Painter(DRAWN_SIDE);
        Stream<Measurement> rates = Stream.of(Configuration.values()).map(configuration -> {
            List<SymbolicPuzzle> puzzles = IntStream.range(0, DRAWN)
                    .mapToObj(index -> IRaven.puzzle(configuration, Seeds.random(index)))
                    .toList();
            double rate =
                    DRAWN / seconds(() -> puzzles.forEach(puzzle -> painter.draw(configuration, puzzle.panels())));
            return Measurement.of(
                    "Drawing I-RAVEN at " + DRAWN_SIDE + " pixels, " + configuration.label(), rate, "puzzles/s");
        });
        return rates.min(Comparator.comparingDouble(Measurement::value))
                .orElseThrow()
                .atLeast(2000);
    }

    private double seconds(Runnable work) {
        Rounds.of(WARM_UPS, work::run);
        return Rounds.of(rounds, work::run).median();
    }
}
