package org.ravenstream.cli.view;

import java.time.Instant;
import java.util.Locale;
import org.ravenstream.eventlog.state.LogState;
import org.ravenstream.eventlog.state.Results;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Progress;

/**
 * Where a run stands.
 *
 * @param detail why it failed or waits, or how far it has come
 */
public record RunStatus(State state, long step, String detail) {
    /** The states that {@code runs} reports. */
    public enum State {
        QUEUED,
        TRAINING,
        EVALUATING,
        PAUSED,
        /** Unfinished, and no live command wants it. */
        INTERRUPTED,
        FINISHED,
        FAILED,
        DELETED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** Whether nothing more will happen unless a user asks. */
        public boolean isSettled() {
            return !isActive() && this != INTERRUPTED;
        }

        public boolean isActive() {
            return this == QUEUED || this == TRAINING || this == EVALUATING;
        }
    }

    public static RunStatus of(Run run, LogState log, Results results, Instant now) {
        long saved = run.latest().map(Manifest::getStep).orElse(0L);
        if (run.isDeleted()) {
            return new RunStatus(State.DELETED, saved, "");
        }
        if (run.failure().isPresent()) {
            return new RunStatus(State.FAILED, saved, run.failure().get());
        }
        boolean wanted = log.workers().isWanted(run, now);
        if (run.isTrained()) {
            Evaluation evaluation = Evaluation.of(run, log.jobs(), results);
            if (!evaluation.isOver() && run.isPaused()) {
                return new RunStatus(State.PAUSED, saved, "its evaluation is unfinished");
            }
            if (!evaluation.isOver()) {
                return wanted
                        ? new RunStatus(State.EVALUATING, saved, "shards left: " + evaluation.openJobs())
                        : new RunStatus(State.INTERRUPTED, saved, "its evaluation is unfinished");
            }
            return evaluation
                    .failure()
                    .map(reason -> new RunStatus(State.FAILED, saved, reason))
                    .orElse(new RunStatus(State.FINISHED, saved, ""));
        }
        if (hasLiveTrainer(run, log, now)) {
            return results.curveBackwards(run)
                    .findFirst()
                    .filter(point -> point.getAttempt() == run.attempt())
                    .map(point -> new RunStatus(State.TRAINING, Math.max(saved, point.getStep()), pace(run, point)))
                    .orElse(new RunStatus(State.TRAINING, saved, "starting"));
        }
        if (run.isPaused() || !wanted) {
            return new RunStatus(run.isPaused() ? State.PAUSED : State.INTERRUPTED, saved, "");
        }
        return new RunStatus(State.QUEUED, saved, whatItWaitsFor(run, log, now));
    }

    private static boolean hasLiveTrainer(Run run, LogState log, Instant now) {
        return run.trainer()
                .filter(trainer -> log.workers().isAlive(trainer, now))
                .isPresent();
    }

    private static String whatItWaitsFor(Run run, LogState log, Instant now) {
        return log.runs().all().stream()
                .filter(other -> hasLiveTrainer(other, log, now))
                .findFirst()
                .map(other -> "behind " + other.name())
                .orElse(
                        log.datasets()
                                        .seal(run.request().getDataset(), Split.TRAIN)
                                        .isEmpty()
                                ? "its dataset is being streamed"
                                : "waiting for a trainer");
    }

    private static String pace(Run run, Progress point) {
        return String.format(
                Locale.ROOT,
                "loss %.4g, %.3g steps/s, %s left",
                point.getLoss(),
                point.getStepsPerSecond(),
                Formats.duration((run.steps() - point.getStep()) / point.getStepsPerSecond()));
    }

    public String describe(Run run) {
        return run.name() + ": " + state.label() + ", step " + step + "/" + run.steps()
                + (detail.isEmpty() ? "" : ", " + detail);
    }
}
