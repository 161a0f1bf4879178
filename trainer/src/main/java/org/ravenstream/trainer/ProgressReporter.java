package org.ravenstream.trainer;

import java.time.Duration;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.Place;
import org.ravenstream.models.training.Learner;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Progress;

/** Publishes the training curve: a point every ten steps, and sooner when steps are slow. */
final class ProgressReporter {
    private static final int EVERY_STEPS = 10;
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(5);

    private final EventLog log;
    private final String run;
    private final int attempt;
    private long since = System.nanoTime();

    private int steps;
    private @Nullable Future<Place> previous;

    ProgressReporter(EventLog log, String run, int attempt) {
        this.log = log;
        this.run = run;
        this.attempt = attempt;
    }

    void record(Learner learner) {
        steps++;
        if (learner.step() % EVERY_STEPS == 0 || System.nanoTime() - since > LONGEST_SILENCE.toNanos()) {
            report(learner);
        }
    }

    /** Publishes the steps recorded since the last point, if there are any. It throws if a loss was not finite. */
    void report(Learner learner) {
        if (steps == 0) {
            return;
        }
        double loss = learner.takeLoss();
        long now = System.nanoTime();
        Progress point = new Progress(run, attempt, learner.step(), loss, learner.rate(), steps * 1e9 / (now - since));
        if (previous != null) {
            log.await(previous);
        }
        previous = log.send(Topics.PROGRESS.message(point));
        since = now;

        steps = 0;
    }
}
