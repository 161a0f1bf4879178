package org.ravenstream.bench.pipeline;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.apache.commons.lang3.function.FailableRunnable;
import org.ravenstream.bench.Measurement;
import org.ravenstream.bench.Rounds;
import org.ravenstream.bench.Suite;
import org.ravenstream.embedded.EmbeddedCluster;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.training.Learner;
import org.ravenstream.models.training.MatrixSet;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.rules.RuleSet;

/** Measures a fresh {@code raven up} from outside, through its commands and its log. */
public record PipelineSuite(Launcher launcher, Sizes sizes) implements Suite {
    /**
     * How much work is timed.
     *
     * @param steps of each training run, above {@link #TIMED_FROM}
     * @param shards in each round of evaluation
     */
    public record Sizes(int rounds, int perRule, int steps, int shards, Duration idle) {
        public static Sizes full(int rounds) {
            return new Sizes(rounds, MatrixSpec.DEFAULT.perRule(), 2000, 400, Duration.ofSeconds(30));
        }
    }

    private static final String MODEL = "set-model";
    private static final List<String> NO_SAMPLES =
            List.of("generate.count=0", "generate.final-count=0", "complete.count=0", "complete.final-count=0");

    /** The first checkpoint after step 0. Before it, the trainer reads its dataset. */
    private static final int TIMED_FROM = 50;

    private static final int WARM_UPS = 4;
    private static final int SHARD_SIZE = 512;

    /** Of the paper's presets. A shard has a cost of its own, so smaller ones take longer for each sample. */
    private static final int PAPERS_SHARD_SIZE = 256;

    private static final int LATENCIES_PER_ROUND = 4;

    @Override
    public void run(Path scratch, Consumer<Measurement> results) throws IOException {
        try (Child up = launcher.start(scratch, "up --device cpu")) {
            up.awaitLine("All services are up");
            try (EmbeddedCluster cluster = new EmbeddedCluster(scratch.resolve(".raven/embedded"), Duration.ZERO);
                    KafkaLog log = KafkaLog.connect(cluster.keys().config());
                    Timeline timeline = new Timeline(log)) {
                results.accept(dataset(scratch, timeline));
                results.accept(training(scratch, timeline));
                Shards shards = new Shards(log, timeline.run("first"), SHARD_SIZE);
                // These rounds wait for the memorization index, and for Java's compiler.
                Rounds.of(WARM_UPS, () -> evaluate(shards, timeline));
                results.accept(evaluation(shards, timeline).atLeast(50_000));
                results.accept(evaluation(new Shards(log, timeline.run("round-0"), PAPERS_SHARD_SIZE), timeline));
                results.accept(latency(scratch, shards));
            }
            results.accept(idle(up));
        }
    }

    private Measurement dataset(Path scratch, Timeline timeline) throws IOException {
        submit(scratch, "first");
        Instant sealed =
                timeline.await(Lists.transform(List.of(Split.TRAIN, Split.TEST, Split.CONTROL), Timeline::seal));
        Instant requested = timeline.await(List.of(Timeline.REQUEST));
        timeline.await(List.of(Timeline.checkpoint(timeline.run("first").id(), sizes.steps())));
        return Measurement.of(
                        "Dataset of " + sizes.perRule() + " per rule, requested to sealed",
                        Timeline.secondsBetween(requested, sealed),
                        "s")
                .atMost(10)
                .from("train, test and control");
    }

    private Measurement training(Path scratch, Timeline timeline) throws IOException {
        Settings settings = Models.resolve(
                MODEL, List.of(), List.of(new Assignment("steps", String.valueOf(sizes.steps()), "bench")));
        MatrixSpec spec = new MatrixSpec(0, sizes.perRule(), RuleSet.DEFAULT_HELD_OUT, 1);
        MatrixSet data = MatrixSet.unlabelled(spec.matrices(Split.TRAIN).toList());
        bareSeconds(settings, data);
        Rounds bare = new Rounds();
        Rounds streamed = new Rounds();
        for (int round = 0; round < sizes.rounds(); round++) {
            bare.add(bareSeconds(settings, data));
            submit(scratch, "round-" + round);
            String run = timeline.run("round-" + round).id();
            streamed.add(Timeline.secondsBetween(
                    timeline.await(List.of(Timeline.checkpoint(run, TIMED_FROM))),
                    timeline.await(List.of(Timeline.checkpoint(run, sizes.steps())))));
        }
        Rounds ratios = bare.over(streamed);
        return Measurement.of("Training through Kafka, " + MODEL, ratios.median(), "of the bare loop's speed")
                .atLeast(0.95)
                .from("rounds " + ratios.range());
    }

    private double bareSeconds(Settings settings, MatrixSet data) {
        Model model = Models.create(MODEL, settings);
        try (Learner learner = new Learner(model, settings, data, Learner.untrained(model, settings), Device.CPU)) {
            while (learner.step() < TIMED_FROM) {
                learner.advance();
            }
            long start = System.nanoTime();
            while (learner.step() < sizes.steps()) {
                learner.advance();
            }
            return Rounds.secondsSince(start);
        }
    }

    private void submit(Path scratch, String name) throws IOException {
        launcher.run(
                scratch,
                "train --detach --model " + MODEL + " --name " + name + " --per-rule " + sizes.perRule() + " --steps "
                        + sizes.steps() + " --set " + String.join(" --set ", NO_SAMPLES));
    }

    private Measurement evaluation(Shards shards, Timeline timeline) throws IOException {
        Rounds rounds = Rounds.of(sizes.rounds(), () -> evaluate(shards, timeline));
        return Measurement.of(
                        "Samples through all evaluators, in shards of " + shards.size(),
                        sizes.shards() * shards.size() / rounds.median(),
                        "samples/s")
                .from("from the first written to the last figures");
    }

    private void evaluate(Shards shards, Timeline timeline) throws IOException {
        timeline.await(shards.figuresOf(shards.write(sizes.shards())));
    }

    private Measurement latency(Path scratch, Shards shards) throws IOException {
        try (Child watch = launcher.start(scratch, "watch first --plain")) {
            FailableRunnable<IOException> oneShard =
                    () -> watch.awaitLine(shards.lineOf(shards.write(1).get(0)));
            oneShard.run();
            Rounds rounds = new Rounds();
            RandomGenerator random = Seeds.random(0);
            for (int round = 0; round < LATENCIES_PER_ROUND * sizes.rounds(); round++) {
                // Out of step with the evaluators' commits.
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(random.nextLong(300, 600)));
                rounds.time(oneShard);
            }
            return Measurement.of("A shard to its figure in watch", rounds.median(), "s")
                    .atMost(0.5)
                    .from("shards " + rounds.range());
        }
    }

    private Measurement idle(Child up) {
        // Java's compiler is still busy with what went before.
        Uninterruptibles.sleepUninterruptibly(sizes.idle());
        Duration before = up.cpuTime();
        Uninterruptibles.sleepUninterruptibly(sizes.idle());
        double share =
                (double) up.cpuTime().minus(before).toMillis() / sizes.idle().toMillis();
        return Measurement.of("Everything up and idle", 100 * share, "% of a core")
                .atMost(5)
                .from("services, dashboard, broker and registry");
    }
}
