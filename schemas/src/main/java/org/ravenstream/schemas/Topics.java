package org.ravenstream.schemas;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;
import org.apache.avro.util.ClassSecurityValidator;
import org.ravenstream.schemas.events.Answers;
import org.ravenstream.schemas.events.Completions;
import org.ravenstream.schemas.events.Copies;
import org.ravenstream.schemas.events.DatasetEvent;
import org.ravenstream.schemas.events.DatasetMatrix;
import org.ravenstream.schemas.events.DatasetPuzzle;
import org.ravenstream.schemas.events.DeadLetter;
import org.ravenstream.schemas.events.Findings;
import org.ravenstream.schemas.events.Heartbeat;
import org.ravenstream.schemas.events.JobEvent;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.Probes;
import org.ravenstream.schemas.events.Progress;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.Samples;
import org.ravenstream.schemas.events.ScalarPoints;
import org.ravenstream.schemas.events.ShardHeader;
import org.ravenstream.schemas.events.Verdicts;

/** The catalogue of topics. Nothing expires; in a compacted topic, the newest event for a key stands. */
public final class Topics {
    static {
        // Avro refuses to build generated classes until it is told to trust them.
        ClassSecurityValidator.setGlobal(ClassSecurityValidator.composite(
                ClassSecurityValidator.getGlobal(),
                type -> type.getPackageName().equals(RunEvent.class.getPackageName())));
    }
    /** A dataset's topic has a partition for each of these, so that a reader fetches only the split it needs. */
    private static final List<String> SPLITS = List.of("train", "control", "test", "probe");

    private static final List<String> PUZZLE_SPLITS = List.of("train", "validation", "test");

    public static final Topic<DatasetEvent> DATASETS = ordered(
            "datasets",
            DatasetEvent.getClassSchema(),
            event -> key(
                    event.getDataset(),
                    event.getSeal() == null ? event.getKind() : event.getSeal().getSplit()),
            true);

    public static final Topic<RunEvent> RUNS = ordered("runs", RunEvent.getClassSchema(), RunEvent::getRun, false);

    public static final Topic<Heartbeat> WORKERS =
            ordered("workers", Heartbeat.getClassSchema(), Heartbeat::getWorker, true);

    public static final Topic<Manifest> CHECKPOINTS = partitioned(
            "checkpoints",
            Manifest.getClassSchema(),
            manifest -> key(manifest.getRun(), manifest.getStep()),
            Manifest::getRun);

    public static final Topic<Progress> PROGRESS = partitioned(
            "progress",
            Progress.getClassSchema(),
            point -> key(point.getRun(), point.getAttempt(), point.getStep()),
            Progress::getRun);

    /** A batch replaces all that an earlier one with its key wrote, so compaction changes no curve. */
    public static final Topic<ScalarPoints> SCALARS = partitioned(
            "scalars",
            ScalarPoints.getClassSchema(),
            batch -> key(batch.getRun(), batch.getName(), batch.getAfterStep()),
            ScalarPoints::getRun);

    public static final Topic<JobEvent> JOBS = partitioned(
            "jobs",
            JobEvent.getClassSchema(),
            job -> key(
                    job.getRun(),
                    job.getRecipe(),
                    job.getStep(),
                    job.getShard(),
                    job.getAttempt(),
                    job.getKind(),
                    job.getEpoch()),
            JobEvent::getRun);

    private static final Map<Task, Topic<?>> RESULTS = Maps.toMap(
            List.of(Task.values()),
            task -> sharded(task.topic, SpecificData.get().getSchema(task.result)));

    public static final Topic<Samples> SAMPLES = resultsOf(Task.GENERATE);

    public static final Topic<Completions> COMPLETIONS = resultsOf(Task.COMPLETE);

    public static final Topic<Probes> PROBES = resultsOf(Task.PROBE);
    public static final Topic<Answers> ANSWERS = resultsOf(Task.ANSWER);
    public static final Topic<Verdicts> VERDICTS = sharded("verdicts", Verdicts.getClassSchema());

    public static final Topic<Copies> COPIES = sharded("copies", Copies.getClassSchema());

    public static final Topic<Metrics> METRICS = partitioned(
            "metrics",
            Metrics.getClassSchema(),
            metrics -> key(
                    metrics.getRun(),
                    metrics.getRecipe(),
                    metrics.getMean() == null ? String.valueOf(metrics.getStep()) : "mean",
                    metrics.getEvaluator(),
                    metrics.getVersion()),
            Metrics::getRun);

    public static final Topic<Findings> FINDINGS = partitioned(
            "findings", Findings.getClassSchema(), findings -> key(findings.getRun(), "findings"), Findings::getRun);

    public static final Topic<DeadLetter> DEAD_LETTERS = ordered(
            "dead-letters",
            DeadLetter.getClassSchema(),
            letter -> key(letter.getConsumer(), letter.getTopic(), letter.getPartition(), letter.getOffset()),
            true);

    /** The compacted topics whose keys start with a run's id. Deleting a run erases its keys in them. */
    public static final List<Topic<?>> RUN_SCOPED = Streams.<Topic<?>>concat(
                    Stream.of(CHECKPOINTS, PROGRESS, SCALARS, JOBS),
                    RESULTS.values().stream(),
                    Stream.of(VERDICTS, COPIES, METRICS, FINDINGS))
            .toList();

    /** Every topic but the datasets' own. */
    public static final List<Topic<?>> ALL = Stream.concat(
                    Stream.of(DATASETS, RUNS, WORKERS, DEAD_LETTERS), RUN_SCOPED.stream())
            .toList();

    private Topics() {}

    /** Where the jobs of a task write. */
    @SuppressWarnings("unchecked") // A task names its event.
    public static <V extends SpecificRecord> Topic<V> resultsOf(Task task) {
        return (Topic<V>) requireNonNull(RESULTS.get(task));
    }

    /** Says which job a result, or what an evaluator made of it, belongs to. */
    public static ShardHeader headerOf(SpecificRecord shard) {
        return (ShardHeader) shard.get(0);
    }

    public static Topic<DatasetMatrix> matrices(String dataset) {
        return new Topic<>(
                "matrices." + dataset,
                DatasetMatrix.getClassSchema(),
                matrix -> key(matrix.getSplit(), matrix.getIndex()),
                matrix -> partitionOfMatrices(matrix.getSplit()),
                OptionalInt.of(SPLITS.size()),
                true);
    }

    public static Topic<DatasetPuzzle> puzzles(String dataset) {
        return new Topic<>(
                "puzzles." + dataset,
                DatasetPuzzle.getClassSchema(),
                puzzle -> key(puzzle.getSplit(), puzzle.getIndex()),
                puzzle -> partitionOfPuzzles(puzzle.getSplit()),
                OptionalInt.of(PUZZLE_SPLITS.size()),
                true);
    }

    /** A dataset has one of these. */
    public static List<Topic<?>> ofDataset(String dataset) {
        return List.of(matrices(dataset), puzzles(dataset));
    }

    public static int partitionOfPuzzles(String split) {
        return PUZZLE_SPLITS.indexOf(split);
    }

    public static int partitionOfMatrices(String split) {
        return SPLITS.indexOf(split);
    }

    /** The partition that holds all shards of one run, recipe and step. */
    public static int partitionOfShards(String run, String recipe, long step, int partitions) {
        return Math.floorMod(key(run, recipe, step).hashCode(), partitions);
    }

    public static String key(Object... parts) {
        return Stream.of(parts).map(String::valueOf).collect(joining("/"));
    }

    private static <V extends SpecificRecord> Topic<V> ordered(
            String name, Schema schema, Function<V, String> key, boolean compacted) {
        return new Topic<>(name, schema, key, event -> 0, OptionalInt.of(1), compacted);
    }

    private static <V extends SpecificRecord> Topic<V> partitioned(
            String name, Schema schema, Function<V, String> key, Function<V, String> group) {
        return new Topic<>(name, schema, key, event -> group.apply(event).hashCode(), OptionalInt.empty(), true);
    }

    private static <V extends SpecificRecord> Topic<V> sharded(String name, Schema schema) {
        Function<V, ShardHeader> header = Topics::headerOf;
        return partitioned(
                name,
                schema,
                header.andThen(job -> key(job.getRun(), job.getRecipe(), job.getStep(), job.getShard())),
                header.andThen(job -> key(job.getRun(), job.getRecipe(), job.getStep())));
    }
}
