package org.ravenstream.dashboard;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ravenstream.dashboard.web.Access;
import org.ravenstream.dashboard.web.Dashboard;
import org.ravenstream.embedded.broker.Broker;
import org.ravenstream.embedded.broker.Ports;
import org.ravenstream.embedded.registry.RegistryServer;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.IRavenSpec;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.iraven.Configuration;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Checker;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleFamily;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.scoring.ConsistencyCounts;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.runs.datasets.DatasetRequests;
import org.ravenstream.runs.datasets.PuzzleEvents;
import org.ravenstream.runs.datasets.PuzzleWriter;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Answer;
import org.ravenstream.schemas.events.Answers;
import org.ravenstream.schemas.events.AttemptStart;
import org.ravenstream.schemas.events.Completions;
import org.ravenstream.schemas.events.Copies;
import org.ravenstream.schemas.events.DatasetPuzzle;
import org.ravenstream.schemas.events.Figure;
import org.ravenstream.schemas.events.Finding;
import org.ravenstream.schemas.events.Findings;
import org.ravenstream.schemas.events.Manifest;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.Progress;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.SampleOrder;
import org.ravenstream.schemas.events.ShardHeader;
import org.ravenstream.schemas.events.StoredFile;
import org.ravenstream.schemas.events.Verdicts;

/** A real broker and registry, on which tests write runs as the services would. */
public final class Stage implements AutoCloseable {
    public static final int SHARD = 8;
    public static final Recipe GENERATE = recipe(Task.GENERATE, 20);
    public static final Recipe COMPLETE = recipe(Task.COMPLETE, 20);
    public static final Recipe FEW_STEPS = recipe(Task.GENERATE, 5);
    public static final String TOKEN = "the-token-of-the-stage";

    private static final MatrixSpec DATA = MatrixSpec.DEFAULT;

    private final Broker broker;
    private final RegistryServer registry;
    private final LogConfig config;
    private final Map<String, KafkaLog> logs = new HashMap<>();

    public Stage(Path directory) throws IOException {
        Ports ports = Ports.ANY.orFree();
        broker = new Broker(directory, ports);
        config = new LogConfig(ports.bootstrap(), ports.registryAddress(), "raven");
        registry = new RegistryServer(config);
        log().publish(Topics.DATASETS, DatasetRequests.of(DATA));
    }

    public KafkaLog log() {
        return log("raven");
    }

    /** Another log on the same broker. */
    public KafkaLog log(String prefix) {
        return logs.computeIfAbsent(
                prefix, unused -> KafkaLog.connect(new LogConfig(config.bootstrap(), config.registry(), prefix)));
    }

    public Dashboard serve(int port) {
        return new Dashboard(
                log(),
                List.of("--data", "/my runs"),
                new Access(Access.LOOPBACK, OptionalInt.of(port), List.of("proxy.test"), TOKEN, false));
    }

    /** A run with a checkpoint every so many steps, whose first attempt has started. */
    public Script run(String name, long steps, long every, Map<String, String> settings) {
        String id = UUID.randomUUID().toString();
        List<SampleOrder> orders = List.of(
                new SampleOrder(GENERATE, 1, List.of(), 2 * SHARD),
                new SampleOrder(COMPLETE, 1, List.of(), SHARD),
                new SampleOrder(FEW_STEPS, 1, List.of(), SHARD));
        log().publish(
                        Topics.RUNS,
                        RunEvents.requested(
                                id,
                                new RunRequest(
                                        name,
                                        "dit-tiny",
                                        DatasetRequests.of(DATA).getDataset(),
                                        settings,
                                        LongStream.rangeClosed(0, steps / every)
                                                .map(i -> i * every)
                                                .boxed()
                                                .toList(),
                                        false,
                                        orders,
                                        1000L,
                                        1,
                                        null,
                                        false,
                                        List.of())));
        Script script = new Script(id);
        script.attempt("trainer", 0);
        return script;
    }

    /** A run on generated puzzles that has answered its first twenty at step 0, the even ones rightly. Three have codes. */
    public void answered(String name) {
        IRavenSpec spec = new IRavenSpec(0, List.of(Configuration.CENTER), 100);
        String dataset = DatasetRequests.idOf(spec);
        String id = UUID.randomUUID().toString();
        Recipe recipe =
                new Recipe("answer", Task.ANSWER.label(), "reasoner", Map.of("split", "test"), "raw", 0L, 20, false);
        log().publish(Topics.DATASETS, DatasetRequests.of(spec));
        log().publish(
                        Topics.RUNS,
                        RunEvents.requested(
                                id,
                                new RunRequest(
                                        name,
                                        "arii-tiny",
                                        dataset,
                                        Map.of(),
                                        List.of(0L, 10L),
                                        false,
                                        List.of(new SampleOrder(recipe, 1, List.of(), 20)),
                                        1000L,
                                        1,
                                        null,
                                        false,
                                        List.of())));
        PuzzleWriter writer = new PuzzleWriter(log(), dataset, Split.TEST);
        List<Answer> answers = new ArrayList<>();
        for (int index = 0; index < 20; index++) {
            DatasetPuzzle puzzle = PuzzleEvents.of(Split.TEST, index, spec.puzzleAt(Split.TEST, index));
            writer.add(puzzle);
            answers.add(new Answer(
                    index,
                    "center",
                    List.of(index < 3 ? "<b>size</b> constant" : "type constant"),
                    puzzle.getTarget(),
                    (puzzle.getTarget() + index % 2) % 8,
                    Collections.nCopies(8, 0.125f),
                    Map.of(1, List.of(2), 3, List.of(2, 2, 0, 2), 4, List.of(1)).getOrDefault(index, List.of()),
                    index == 0 ? ByteBuffer.allocate(6 * 8 * 8) : null));
        }
        writer.seal();
        log().publish(
                        Topics.ANSWERS,
                        new Answers(
                                new ShardHeader(id, dataset, "answer", "answer", false, 0L, 0, 1, 1),
                                "test",
                                0,
                                answers));
        Script script = new Script(id);
        script.attempt("trainer", 0);
        script.checkpoint(0);
        script.publish(
                recipe,
                BuiltIn.ACCURACY_EVALUATOR,
                0,
                0.5,
                Stream.of(
                        BuiltIn.TEST_ACCURACY,
                        BuiltIn.TEST_ACCURACY.with(BuiltIn.GROUP, "center"),
                        BuiltIn.TEST_ACCURACY.with(BuiltIn.RULE, "<b>size</b> constant")));
        List<Figure> usage = Stream.of(
                        Map.of("split", "test"),
                        Map.of("split", "test", "rule", "type constant"),
                        Map.of("split", "test", "position", "2"))
                .map(labels -> new Figure(
                        BuiltIn.CODE_USAGE.name(),
                        labels,
                        4.0,
                        null,
                        null,
                        null,
                        null,
                        null,
                        false,
                        List.of(1L, 0L, 3L),
                        null))
                .toList();
        log().publish(
                        Topics.METRICS,
                        new Metrics(id, "answer", "answer", 0L, BuiltIn.CODES, 1, 1, true, false, null, usage));
    }

    private static Recipe recipe(Task task, int steps) {
        return new Recipe(
                task.label() + "-" + steps,
                task.label(),
                "ddim",
                Map.of("steps", String.valueOf(steps)),
                "raw",
                0L,
                SHARD,
                false);
    }

    /** What happens to one run. */
    public final class Script {
        public final String id;
        private final List<Finding> findings = new ArrayList<>();
        private int attempt;

        Script(String id) {
            this.id = id;
        }

        public void attempt(String trainer, long fromStep) {
            log().publish(Topics.RUNS, RunEvents.assigned(id, ++attempt, trainer, 0, 0));
            log().publish(Topics.RUNS, RunEvents.started(id, attempt, new AttemptStart("v", "e", "cpu", fromStep)));
        }

        /** A point every ten steps, after the first step and up to the second. */
        public void train(long from, long to, ToDoubleFunction<Long> loss) {
            for (long step = from + 10; step <= to; step += 10) {
                send(Topics.PROGRESS.message(new Progress(id, attempt, step, loss.applyAsDouble(step), 0.1, 10.0)));
            }
        }

        public void found(String kind, Metric metric, long step) {
            findings.add(new Finding(kind, metric.name(), metric.labels(), step, 0.5, kind));
            log().publish(Topics.FINDINGS, new Findings(id, (long) findings.size(), List.copyOf(findings)));
        }

        public void checkpoint(long step) {
            StoredFile file = new StoredFile("f", "digest", 1L);
            send(Topics.RUNS.message(RunEvents.checkpoint(new Manifest(id, attempt, step, file, file, file))));
        }

        /** A checkpoint whose sample i follows the rule i, if i is below a number, and is noise otherwise. Sample 1 has a copied row. The even puzzles are completed rightly, and the odd ones not at all. */
        public void sampled(long step, int consistent) {
            checkpoint(step);
            List<Matrix> matrices = IntStream.range(0, 2 * SHARD)
                    .mapToObj(i -> i < consistent ? DATA.matrixAt(Split.TEST, i) : Matrix.uniform(Seeds.random(i)))
                    .toList();
            for (int shard = 0; shard < 2; shard++) {
                ShardHeader header = header(GENERATE, step, shard, 2);
                send(verdicts(header, matrices.subList(shard * SHARD, (shard + 1) * SHARD), List.of()));
                send(Topics.COPIES.message(
                        new Copies(header, List.of(), List.of(), List.of(), shard == 0 ? List.of(4) : List.of())));
            }
            List<Matrix> puzzles = DATA.matrices(Split.TEST).limit(SHARD).toList();
            List<Integer> rules = IntStream.range(0, SHARD).boxed().toList();
            ShardHeader header = header(COMPLETE, step, 0, 1);
            send(Topics.COMPLETIONS.message(new Completions(
                    header, Matrix.pack(puzzles), rules, 1, ByteBuffer.allocate(SHARD * Matrix.PANEL_CELLS), false)));
            log().await(log().send(verdicts(
                    header,
                    rules.stream()
                            .map(i ->
                                    i % 2 == 0 ? puzzles.get(i) : puzzles.get(i).withoutLastPanel())
                            .toList(),
                    rules)));
            scored(step, consistent / (2.0 * SHARD));
        }

        /** A checkpoint with these samples, in whole shards, and with their true counts of C3 and of rows by rule. */
        public void counted(long step, List<Matrix> matrices) {
            checkpoint(step);
            send(Topics.RUNS.message(
                    RunEvents.ordered(id, List.of(new SampleOrder(GENERATE, 0, List.of(step), matrices.size())))));
            List<List<Matrix>> shards = Lists.partition(matrices, SHARD);
            for (int shard = 0; shard < shards.size(); shard++) {
                log().await(log().send(
                                verdicts(header(GENERATE, step, shard, shards.size()), shards.get(shard), List.of())));
            }
            ConsistencyCounts counts = new ConsistencyCounts();
            matrices.forEach(counts::add);
            List<Figure> figures = Stream.concat(
                            Stream.of(share(BuiltIn.C3, counts.c3(), counts.matrices())),
                            Rule.ALL.stream()
                                    .flatMap(rule -> Stream.of(
                                            share(
                                                    BuiltIn.C3.with(BuiltIn.RULE, rule.id()),
                                                    counts.c3Of(rule),
                                                    counts.matrices()),
                                            share(
                                                    BuiltIn.ROWS.with(BuiltIn.RULE, rule.id()),
                                                    counts.rowsOf(rule),
                                                    counts.rows()))))
                    .toList();
            send(Topics.METRICS.message(new Metrics(
                    id,
                    GENERATE.getId(),
                    GENERATE.getTask(),
                    step,
                    BuiltIn.CONSISTENCY,
                    1,
                    shards.size(),
                    true,
                    false,
                    null,
                    figures)));
        }

        private static Figure share(Metric metric, long count, long total) {
            return new Figure(
                    metric.name(),
                    metric.labels(),
                    (double) count / total,
                    count,
                    total,
                    null,
                    null,
                    null,
                    false,
                    List.of(),
                    null);
        }

        /** As many figures as the built-in evaluators publish, most of them with this value. */
        public void scored(long step, double value) {
            Function<Metric, Stream<Metric>> breakdown = metric -> Streams.concat(
                    Stream.of(metric),
                    Stream.of(RuleFamily.values()).map(family -> metric.with(BuiltIn.FAMILY, family.label())),
                    Rule.ALL.stream().map(rule -> metric.with(BuiltIn.RULE, rule.id())));
            Function<Metric, Stream<Metric>> groups =
                    metric -> Stream.of(BuiltIn.onTrainedRules(metric), BuiltIn.onHeldOutRules(metric))
                            .flatMap(own -> Stream.of(own, BuiltIn.byChance(own)));
            publish(
                    GENERATE,
                    BuiltIn.CONSISTENCY,
                    step,
                    value,
                    Streams.concat(
                            Stream.of(BuiltIn.WELL_FORMED, BuiltIn.VALID, BuiltIn.C2, BuiltIn.C23),
                            breakdown.apply(BuiltIn.C3),
                            breakdown.apply(BuiltIn.ROWS)));
            publish(
                    GENERATE,
                    BuiltIn.HELD_OUT,
                    step,
                    value,
                    Stream.of(BuiltIn.ROWS, BuiltIn.C3).flatMap(groups));
            publish(
                    GENERATE,
                    BuiltIn.MEMORIZATION,
                    step,
                    value,
                    Stream.concat(
                            CopyLevel.ALL.stream()
                                    .flatMap(level -> Stream.of(
                                            BuiltIn.copies(level, Split.TRAIN),
                                            BuiltIn.copies(level, Split.CONTROL),
                                            BuiltIn.overlap(level))),
                            DATA.trained().ids().stream()
                                    .map(rule ->
                                            BuiltIn.overlap(CopyLevel.PANEL).with(BuiltIn.RULE, rule))));
            publish(COMPLETE, BuiltIn.CONSISTENCY, step, value, breakdown.apply(BuiltIn.COMPLETION));
            publish(COMPLETE, BuiltIn.HELD_OUT, step, value, groups.apply(BuiltIn.COMPLETION));
        }

        public void publish(Recipe recipe, String evaluator, long step, double value, Stream<Metric> metrics) {
            publish(recipe, evaluator, 1, step, value, metrics);
        }

        public void publish(
                Recipe recipe, String evaluator, int version, long step, double value, Stream<Metric> metrics) {
            send(Topics.METRICS.message(new Metrics(
                    id,
                    recipe.getId(),
                    recipe.getTask(),
                    step,
                    evaluator,
                    version,
                    recipe.equals(GENERATE) ? 2 : 1,
                    true,
                    false,
                    null,
                    metrics.map(metric -> new Figure(
                                    metric.name(),
                                    metric.labels(),
                                    value,
                                    Math.round(16 * value),
                                    16L,
                                    16.0,
                                    0.9 * value,
                                    0.1 + 0.9 * value,
                                    false,
                                    List.of(),
                                    null))
                            .toList())));
        }

        private ShardHeader header(Recipe recipe, long step, int shard, int shards) {
            return new ShardHeader(id, "d", recipe.getId(), recipe.getTask(), false, step, shard, shards, 1);
        }

        private static Message<Verdicts> verdicts(
                ShardHeader header, List<Matrix> matrices, List<Integer> puzzleRules) {
            return Topics.VERDICTS.message(new Verdicts(
                    header,
                    Matrix.pack(matrices),
                    matrices.stream()
                            .flatMap(matrix -> Checker.check(matrix).rows().stream())
                            .map(RuleSet::ids)
                            .toList(),
                    puzzleRules));
        }

        private void send(Message<?> message) {
            var unused = log().send(message);
        }
    }

    @Override
    public void close() {
        logs.values().forEach(KafkaLog::close);
        registry.close();
        broker.close();
    }
}
