package org.ravenstream.bench.networks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.ravenstream.bench.Measurement;
import org.ravenstream.bench.Suite;

/** Drawing shards. The diffusion solvers take few steps, each of which costs the same as any other. */
public record SamplingSuite(Race race) implements Suite {
    private static final double TARGET = 0.85;

    /** The set model's speed depends on how varied its samples are, so it is trained first. */
    private static final int SET_MODEL_STEPS = 400;

    @Override
    public void run(Path scratch, Consumer<Measurement> results) throws IOException {
        TrialModel dit = race.subject("dit-s1", List.of("batch=2"));
        time("DDIM, dit-s1, 32 samples, 2 steps", new Sampling(dit, "ddim", 32, List.of("steps=2")), scratch, results);
        time(
                "TDS, dit-s1, 25 particles, 2 steps",
                new Sampling(dit, "tds", 1, List.of("steps=2", "particles=25")),
                scratch,
                results);
        TrialModel sets = race.subject("set-model", List.of()).trainedFor(SET_MODEL_STEPS);
        time("Sampling, set-model, 4096 samples", new Sampling(sets, "ancestral", 4096, List.of()), scratch, results);
    }

    private void time(String work, Sampling sampling, Path scratch, Consumer<Measurement> results) throws IOException {
        Race.Outcome outcome = race.run(sampling, scratch);
        results.accept(Measurement.of(work, 1000 * outcome.ours().rounds().median(), "ms"));
        outcome.comparisons(work, 1, TARGET).forEach(results);
    }
}
