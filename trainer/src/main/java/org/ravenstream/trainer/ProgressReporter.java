package org.ravenstream.trainer;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.Place;
import org.ravenstream.models.training.Learner;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Progress;

/** Publishes the training curve: a point every ten steps, and sooner when steps are slow. */
final class ProgressReporter implements AutoCloseable {
    private static final int EVERY_STEPS = 10;
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(5);

    /** Each write wakes the broker and every reader, on cores that training wants, so a quick model's points go together. */
    private static final Duration BETWEEN_WRITES = Duration.ofSeconds(1);

    private final EventLog log;
    private final String run;
    private final int attempt;
    private final List<Progress> unsent = new ArrayList<>();
    private long since = System.nanoTime();
    private long sentAt = since - BETWEEN_WRITES.toNanos();

    private int steps;
    private List<Future<Place>> previous = List.of();

    ProgressReporter(EventLog log, String run, int attempt) {
        this.log = log;
        this.run = run;
        this.attempt = attempt;
    }

    void record(Learner learner) {
        steps++;
        if (learner.step() % EVERY_STEPS == 0 || System.nanoTime() - since > LONGEST_SILENCE.toNanos()) {
            addPoint(learner);
        }
        if (System.nanoTime() - sentAt >= BETWEEN_WRITES.toNanos()) {
            send();
        }
    }

    /** Publishes all the steps recorded so far. It throws if a loss was not finite. */
    void report(Learner learner) {
        addPoint(learner);
        send();
    }

    private void addPoint(Learner learner) {
        if (steps == 0) {
            return;
        }
        double loss = learner.takeLoss();
        long now = System.nanoTime();
        unsent.add(new Progress(run, attempt, learner.step(), loss, learner.rate(), steps * 1e9 / (now - since)));
        since = now;
        steps = 0;
    }

    private void send() {
        if (!unsent.isEmpty()) {
            List<Progress> points = List.copyOf(unsent);
            unsent.clear();
            previous.forEach(log::await);
            previous = points.stream()
                    .map(point -> log.send(Topics.PROGRESS.message(point)))
                    .toList();
            sentAt = System.nanoTime();
        }
    }

    /** The points that led up to a failure are the ones that its owner wants to see. */
    @Override
    public void close() {
        send();
    }
}
