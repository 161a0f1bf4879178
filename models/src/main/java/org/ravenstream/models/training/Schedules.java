package org.ravenstream.models.training;

import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;

/** What changes with the step: the learning rate, and the weight average's memory. Steps count from 1. */
record Schedules(Settings settings) {
    /** A half-life is at most this share of the matrices seen so far. */
    private static final double HALF_LIFE_RAMP = 0.05;

    /** A linear rise, a plateau, and a linear fall over the last share of the run. */
    double rateScale(long step) {
        int steps = settings.get(TrainingSettings.STEPS);
        int warmupSteps = settings.get(TrainingSettings.WARMUP_STEPS);
        double decayShare = settings.get(TrainingSettings.DECAY_SHARE);
        double finalShare = settings.get(TrainingSettings.FINAL_SHARE);
        double rise = step < warmupSteps ? (double) step / warmupSteps : 1;
        double left = decayShare > 0 ? Math.min(1, (steps - step) / (decayShare * steps)) : 1;
        return rise * (finalShare + (1 - finalShare) * left);
    }

    /** With a half-life or warm-up, the average forgets quickly at first, so it never lags far behind a short run. */
    double averageDecay(long step) {
        int halfLife = settings.get(TrainingSettings.AVERAGE_HALF_LIFE);
        if (halfLife > 0) {
            int batch = settings.get(TrainingSettings.BATCH);
            return Math.pow(0.5, batch / Math.min(halfLife, HALF_LIFE_RAMP * batch * (step - 1)));
        }
        double decay = settings.get(TrainingSettings.AVERAGE_DECAY);
        return settings.get(TrainingSettings.AVERAGE_WARMUP) ? Math.min(decay, step / (step + 19.0)) : decay;
    }
}
