package org.ravenstream.cli.export;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.datasets.DatasetReader;
import org.ravenstream.eventlog.service.StopSignal;
import org.ravenstream.eventlog.shards.ShardTopic;
import org.ravenstream.eventlog.state.JobId;
import org.ravenstream.eventlog.state.LogState;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.ShardHeader;

/** Reads a run's matrices back from the log. It never returns part of what was asked for. */
public record RunMatrices(EventLog log, LogState state, Run run) {
    private static final int MAX_STEPS_LISTED = 20;

    public List<Matrix> trainingSplit() {
        String dataset = run.request().getDataset();
        if (state.datasets().seal(dataset, Split.TRAIN).isEmpty()) {
            throw unfinished("its training split is not sealed yet");
        }
        return DatasetReader.open(log, dataset, new StopSignal()).read(Split.TRAIN);
    }

    /** A checkpoint's matrices, in order, by the run's first recipe for the topic's task. */
    public <V extends SpecificRecord> List<Matrix> drawn(ShardTopic<V> topic, Optional<Long> wantedStep) {
        String what = topic.topic().name();
        Recipe recipe = run.plan()
                .firstRecipe(topic.task())
                .orElseThrow(() -> new InvalidInputException(
                        "'" + run.name() + "' asked for no " + what + "; train a run with a count above 0"));
        List<Long> steps = run.checkpoints().keySet().stream()
                .filter(step -> run.plan().shards(recipe, step) > 0)
                .toList();
        if (steps.isEmpty()) {
            throw unfinished("it has no checkpoint with " + what + " yet");
        }
        long step = wantedStep.orElse(steps.get(steps.size() - 1));
        if (!steps.contains(step)) {
            throw new InvalidInputException(
                    "'" + run.name() + "' has no " + what + " at step " + step + "; give one of "
                            + (steps.size() <= MAX_STEPS_LISTED ? steps : "the checkpoints in raven runs --json"));
        }
        Map<Integer, V> shards = new TreeMap<>();
        try (LogReader reader = log.viewer()) {
            reader.on(topic.topic(), event -> {
                ShardHeader header = topic.header().apply(event);
                if (JobId.of(header).equals(new JobId(run.id(), recipe.getId(), step, header.getShard()))) {
                    shards.put(header.getShard(), event);
                }
            });
            reader.catchUp();
        }
        int asked = run.plan().shards(recipe, step);
        if (shards.size() < asked) {
            throw unfinished("only " + shards.size() + " of " + asked + " shards of step " + step + " are drawn");
        }
        return shards.values().stream()
                .flatMap(event -> topic.unpack().apply(event).matrices().stream())
                .toList();
    }

    private IllegalStateException unfinished(String cause) {
        return new IllegalStateException(
                "cannot export '" + run.name() + "': " + cause + "; let it go on, by its own command or raven up");
    }
}
