package org.ravenstream.runs.view;

import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.state.LogState;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.schemas.events.Progress;

/**
 * Where a run stands.
 *
 * @param detail why it failed or waits, or how far it has come
 * @param backlog how many shards wait to be drawn
 * @param secondsLeft of training, while it trains
 */
public record RunStatus(State state, long step, String detail, int backlog, Optional<Double> secondsLeft) {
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

    static RunStatus of(Run run, LogState log, Results results, Instant now) {

        Evaluation evaluation = Evaluation.of(run, log.jobs(), results.cards(run));
        BiFunction<State, String, RunStatus> at = (state, detail) ->
                new RunStatus(state, run.savedStep(), detail, evaluation.openJobs(), Optional.empty());
        if (run.isDeleted()) {
            return at.apply(State.DELETED, "");
        }
        State idle = run.isPaused() ? State.PAUSED : State.INTERRUPTED;
        if (run instanceof TrainedRun own && !own.isTrained()) {
            if (own.failure().isPresent()) {
                return at.apply(State.FAILED, own.failure().get());
            }
            if (log.workers().hasLiveTrainer(run, now)) {
                Curve curve = results.curve(run);
                return curve.newest()
                        .filter(point -> point.getAttempt() == own.attempt())
                        .map(point -> training(run, point, curve.recentSpeed(), evaluation))
                        .orElse(at.apply(State.TRAINING, "starting"));
            }
            return run.isPaused() || !log.workers().isWanted(run, now)
                    ? at.apply(idle, "")
                    : at.apply(State.QUEUED, whatItWaitsFor(run, log, now));
        }
        if (!run.isPaused() && log.workers().isBeingImported(run, now)) {
            return at.apply(State.TRAINING, "importing");
        }
        if (evaluation.isOver()) {
            return at.apply(
                    evaluation.failure().isPresent() ? State.FAILED : State.FINISHED,
                    evaluation.failure().orElse(""));
        }
        return log.workers().areJobsWanted(run, now)
                ? at.apply(State.EVALUATING, "shards left: " + evaluation.openJobs())
                : at.apply(idle, "its evaluation is unfinished");
    }

    private static String whatItWaitsFor(Run run, LogState log, Instant now) {
        return log.runs().all().stream()
                .filter(other -> log.workers().hasLiveTrainer(other, now))
                .findFirst()
                .map(other -> "behind " + other.name())
                .orElse(
                        log.datasets()
                                        .seal(run.request().getDataset(), Split.TRAIN)
                                        .isEmpty()
                                ? "its dataset is being streamed"
                                : "waiting for a trainer");
    }

    private static RunStatus training(Run run, Progress point, double speed, Evaluation evaluation) {
        long step = Math.max(run.savedStep(), point.getStep());
        double secondsLeft = (run.steps() - point.getStep()) / speed;
        String pace = String.format(
                Locale.ROOT, "loss %.4g, %.3g steps/s, %s left", point.getLoss(), speed, Formats.duration(secondsLeft));
        return new RunStatus(State.TRAINING, step, pace, evaluation.openJobs(), Optional.of(secondsLeft));
    }

    String describe(String name, long steps) {
        return name + ": " + state.label() + ", step " + step + "/" + steps + (detail.isEmpty() ? "" : ", " + detail);
    }
}
