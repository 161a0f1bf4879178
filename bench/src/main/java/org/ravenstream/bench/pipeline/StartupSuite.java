package org.ravenstream.bench.pipeline;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.ravenstream.bench.Measurement;
import org.ravenstream.bench.Rounds;
import org.ravenstream.bench.Suite;
import org.ravenstream.puzzles.files.MatrixWriter;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Layout;

/** How long a user waits for a first answer, from starting a command. */
public record StartupSuite(Launcher launcher, int rounds) implements Suite {
    private static final int SMALL_FILE = 2048;

    @Override
    public void run(Path scratch, Consumer<Measurement> results) throws IOException {
        MatrixWriter.write(
                scratch.resolve("small.npy"),
                Layout.GRID,
                SMALL_FILE,
                MatrixSpec.DEFAULT.matrices(Split.TRAIN).iterator());
        Rounds checks = Rounds.of(rounds, () -> launcher.run(scratch, "check small.npy"));
        results.accept(Measurement.of("check, " + SMALL_FILE + " matrices", checks.median(), "s")
                .atMost(1));

        long start = System.nanoTime();
        try (Child demo = launcher.start(scratch, "demo")) {
            demo.awaitLine(" C3 ");
            results.accept(Measurement.of("demo, to its first figure", Rounds.secondsSince(start), "s")
                    .atMost(30));
        }
    }
}
