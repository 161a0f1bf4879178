package org.ravenstream.bench.selftest;

import java.util.List;
import org.ravenstream.bench.networks.TrialModel;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.training.Learner;
import org.ravenstream.models.training.Snapshot;

/** One step of training, with the states on either side of it. */
public record TrainingStep(Snapshot before, double loss, Snapshot after) {
    /** The first step of a new learner. */
    public static TrainingStep of(TrialModel subject) {
        try (Learner learner = subject.learner()) {
            return next(learner);
        }
    }

    static TrainingStep next(Learner learner) {
        Snapshot before = learner.snapshot();
        learner.advance();
        return new TrainingStep(before, learner.takeLoss(), learner.snapshot());
    }

    /** As a share of the other's loss. */
    public double lossOff(TrainingStep other) {
        return Math.abs(loss / other.loss - 1);
    }

    /** ‖Δw − Δw′‖ / ‖Δw′‖, for another step from the same state. Unrelated gradients give about √2. */
    public double updateOff(TrainingStep other, List<Parameter> parameters) {
        double error = 0;
        double size = 0;
        for (Parameter parameter : parameters) {
            float[] start = parameter.from(other.before.weights()).values();
            float[] ours = parameter.from(after.weights()).values();
            float[] theirs = parameter.from(other.after.weights()).values();
            for (int i = 0; i < start.length; i++) {
                error += Math.pow(ours[i] - theirs[i], 2);
                size += Math.pow(theirs[i] - start[i], 2);
            }
        }
        return Math.sqrt(error / size);
    }
}
