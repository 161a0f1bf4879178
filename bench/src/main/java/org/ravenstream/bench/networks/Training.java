package org.ravenstream.bench.networks;

import java.util.Map;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.training.Learner;

/** Some whole steps: drawing a batch, the loss and its gradients, the optimiser, and the weight average. */
record Training(TrialModel subject, int steps, Learner learner) implements Workload {
    Training(TrialModel subject, int steps) {
        this(subject, steps, subject.learner());
    }

    @Override
    public Map<String, String> settings() {
        return Map.of("count", String.valueOf(steps));
    }

    @Override
    public Array run() {
        for (int step = 0; step < steps; step++) {
            learner.advance();
        }
        return Array.scalar(learner.takeLoss());
    }

    @Override
    public void close() {
        learner.close();
    }
}
