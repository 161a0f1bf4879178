package org.ravenstream.bench.networks;

import java.util.Map;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.training.Learner;

/** Some whole steps: drawing a batch, the loss and its gradients, the optimiser, and the weight average. */
final class Training implements Workload {
    private final Subject subject;
    private final int steps;
    private final Learner learner;

    Training(Subject subject, int steps) {
        this.subject = subject;
        this.steps = steps;
        learner = subject.learner();
    }

    @Override
    public Subject subject() {
        return subject;
    }

    @Override
    public Map<String, String> settings() {
        return Map.of("count", String.valueOf(steps));
    }

    @Override
    public Map<String, Array> inputs() {
        return Map.of();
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
