package org.ravenstream.models.training;

import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;

/** What changes with the step: the learning rate, and the weight average's memory. Steps count from 1. */
final class Schedules {
    /** A half-life is at most this share of the matrices seen so far. */
    private static final double HALF_LIFE_RAMP = 0.05;

    private final int steps;
    private final int batch;
    private final int warmupSteps;
    private final double decayShare;
    private final double finalShare;
    private final double averageDecay;
    private final boolean averageWarmup;
    private final int halfLife;

    Schedules(Settings settings) {
        steps = settings.get(TrainingSettings.STEPS);
        batch = settings.get(TrainingSettings.BATCH);
        warmupSteps = settings.get(TrainingSettings.WARMUP_STEPS);
        decayShare = settings.get(TrainingSettings.DECAY_SHARE);
        finalShare = settings.get(TrainingSettings.FINAL_SHARE);
        averageDecay = settings.get(TrainingSettings.AVERAGE_DECAY);
        averageWarmup = settings.get(TrainingSettings.AVERAGE_WARMUP);
        halfLife = settings.get(TrainingSettings.AVERAGE_HALF_LIFE);
    }

    /** A linear rise, a plateau, and a linear fall over the last share of the run. */
    double rateScale(long step) {
        double rise = step < warmupSteps ? (double) step / warmupSteps : 1;
        double left = decayShare > 0 ? Math.min(1, (steps - step) / (decayShare * steps)) : 1;
        return rise * (finalShare + (1 - finalShare) * left);
    }

    /** With a half-life or warm-up, the average forgets quickly at first, so it never lags far behind a short run. */
    double averageDecay(long step) {
        if (halfLife > 0) {
            return Math.pow(0.5, batch / Math.min(halfLife, HALF_LIFE_RAMP * batch * (step - 1)));
        }
        return averageWarmup ? Math.min(averageDecay, step / (step + 19.0)) : averageDecay;
    }
}
