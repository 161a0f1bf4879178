package org.ravenstream.bench.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;

/** The least run that needs every service. */
public final class ShortRun {
    public static final String MODEL = "dit-tiny";

    private static final String TRAIN = "train --name short --model " + MODEL + " --steps 20 --per-rule 20 --port 0"
            + " --set generate.count=32 --set generate.final-count=32 --set sample.shard-size=32"
            + " --set complete.count=0 --set complete.final-count=32";

    private ShortRun() {}

    /** Returns the run as {@code raven runs --json} gives it, once it has finished or failed. */
    public static JsonNode carryOut(Launcher launcher, Path directory) throws IOException {
        // The command stays up, so that closing it ends its broker too.
        try (Child train = launcher.start(directory, TRAIN)) {
            train.awaitLine("are still up");
            try (Child runs = launcher.start(directory, "runs --json")) {
                return new ObjectMapper().readTree(runs.awaitLine("[{")).path(0);
            }
        }
    }
}
