package org.ravenstream.bench;

import com.google.common.collect.Maps;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.training.Learner;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.schemas.events.RunRequest;

/** Estimates how long runs train, by timing a few steps on generated puzzles. */
public final class Pace {
    private static final Duration TIMED = Duration.ofSeconds(1);
    private static final int WARM_UP_STEPS = 2;

    /** Beyond this, a CPU times one block on a small batch, and the time is scaled by parameters and by batch. */
    private static final long LARGE_MODEL = 5_000_000;

    private static final int SMALL_BATCH = 16;

    private final Device device;
    private final Map<List<Object>, Double> timed = new HashMap<>();

    public Pace(Device device) {
        this.device = device;
    }

    public double secondsPerStep(RunRequest run, Model whole, Domain domain) {
        Map<String, String> values = new HashMap<>(run.getSettings());
        int batch = new Settings(values).get(TrainingSettings.BATCH);
        if (device.isCpu() && whole.parameterCount() > LARGE_MODEL) {
            // One puzzle is sixteen pictures, which is as much as a small batch.
            values.putAll(
                    domain == Domain.CHOICES
                            ? Map.of(TrainingSettings.BATCH.key(), "1")
                            : Map.of(
                                    "depth",
                                    "1",
                                    TrainingSettings.BATCH.key(),
                                    String.valueOf(Math.min(batch, SMALL_BATCH))));
        }
        Settings settings = new Settings(values);
        Model model = Models.create(run.getModel(), settings);
        int timedBatch = settings.get(TrainingSettings.BATCH);
        List<Object> work = List.of(
                model.objective().getClass(),
                model.parameterCount(),
                Maps.filterKeys(values, Set.of("side", "columns", "inferrer", "inferrer.masks")::contains),
                timedBatch,
                settings.get(TrainingSettings.THREADS),
                settings.get(TrainingSettings.PRECISION));
        return timed.computeIfAbsent(work, unused -> time(model, settings))
                * batch
                / timedBatch
                * whole.parameterCount()
                / model.parameterCount();
    }

    private double time(Model model, Settings settings) {
        try (Learner learner = new Learner(
                model,
                settings,
                ExamplePuzzles.toTrain(model, settings.get(TrainingSettings.BATCH)),
                Learner.untrained(model, settings),
                device)) {
            IntStream.range(0, WARM_UP_STEPS).forEach(unused -> learner.advance());
            learner.takeLoss();
            long start = System.nanoTime();
            do {
                learner.advance();
            } while (System.nanoTime() - start < TIMED.toNanos());
            learner.takeLoss();
            return Rounds.secondsSince(start) / (learner.step() - WARM_UP_STEPS);
        }
    }
}
