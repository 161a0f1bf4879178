package org.ravenstream.models.training;

import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;

/** What changes with the step: the learning rate, and the weight average's memory. Steps count from 1. */
record Schedules(int steps, int warmupSteps, double decayShare, double averageDecay, boolean averageWarmup) {
    private static final double FINAL_RATE_SCALE = 0.01;

    static Schedules of(Settings settings) {
        return new Schedules(
                settings.get(TrainingSettings.STEPS),
                settings.get(TrainingSettings.WARMUP_STEPS),
                settings.get(TrainingSettings.DECAY_SHARE),
                settings.get(TrainingSettings.AVERAGE_DECAY),
                settings.get(TrainingSettings.AVERAGE_WARMUP));
    }

    /** A linear rise, a plateau, and a linear fall to 1% over the last share of the run. */
    double rateScale(long step) {
        double rise = step < warmupSteps ? (double) step / warmupSteps : 1;
        double left = decayShare > 0 ? Math.min(1, (steps - step) / (decayShare * steps)) : 1;
        return rise * (FINAL_RATE_SCALE + (1 - FINAL_RATE_SCALE) * left);
    }

    /** With warm-up, the average forgets quickly at first, so that it never lags far behind a short run. */
    double averageDecay(long step) {
        return averageWarmup ? Math.min(averageDecay, step / (step + 19.0)) : averageDecay;
    }
}
