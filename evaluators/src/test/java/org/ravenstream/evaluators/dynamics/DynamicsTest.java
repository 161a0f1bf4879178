package org.ravenstream.evaluators.dynamics;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.TopologyTestDriver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.evaluators.streams.Stored;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.eventlog.wire.Codecs;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Figure;
import org.ravenstream.schemas.events.Finding;
import org.ravenstream.schemas.events.Findings;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.Progress;
import org.ravenstream.twin.MemoryLog;

class DynamicsTest {
    private static final int TRIALS = 2048;
    private static final Metric HELD_OUT_ROWS = BuiltIn.onHeldOutRules(BuiltIn.ROWS);
    private static final Metric COPIED = BuiltIn.copies(CopyLevel.COPIED_ROW, Split.TRAIN);
    private static final Metric IN_CONTROL = BuiltIn.copies(CopyLevel.COPIED_ROW, Split.CONTROL);

    private final Codecs codecs = new MemoryLog().codecs();
    private final RandomGenerator random = Seeds.random(7);
    private boolean isKnown = true;
    private boolean isDeleted;
    private TopologyTestDriver driver;

    @BeforeEach
    void start(@TempDir Path directory) {
        Properties settings = new Properties();
        settings.put(StreamsConfig.STATE_DIR_CONFIG, directory.toString());
        driver = new TopologyTestDriver(
                HistoryProcessor.topology(codecs, new HistoryProcessor.KnownRuns() {
                    @Override
                    public Optional<StudiedRun> of(String run) {
                        return Optional.of(new StudiedRun(
                                        run,
                                        metric -> Optional.of(
                                                BuiltIn.taskOf(metric).label()),
                                        RuleSet.DEFAULT_HELD_OUT.complement()))
                                .filter(unused -> isKnown);
                    }

                    @Override
                    public boolean isDeleted(String run) {
                        return isDeleted;
                    }
                }),
                settings);
    }

    @AfterEach
    void stop() {
        driver.close();
    }

    @Test
    void fourHundredCheckpointsOfNoiseRaiseNoFinding() {
        for (int step = 0; step < 4000; step += 10) {
            Map<Metric, Double> shares = new HashMap<>(Map.of(
                    BuiltIn.VALID,
                    noisy(0.6),
                    BuiltIn.C2,
                    noisy(0.2),
                    BuiltIn.C3,
                    noisy(0.4),
                    BuiltIn.C3_NOVEL,
                    noisy(0.4),
                    COPIED,
                    noisy(0.1),
                    IN_CONTROL,
                    noisy(0.1),
                    HELD_OUT_ROWS,
                    noisy(0.05)));
            for (Rule rule : Rule.ALL) {
                shares.put(BuiltIn.C3.with(BuiltIn.RULE, rule.id()), noisy(0.01));
                shares.put(BuiltIn.C3_NOVEL.with(BuiltIn.RULE, rule.id()), noisy(0.01));
                shares.put(BuiltIn.COMPLETION.with(BuiltIn.RULE, rule.id()), noisy(0.5));
            }
            score(step, shares);
            send(Topics.PROGRESS.message(new Progress("run", 1, step + 1L, 1.0 / (step + 1), 0.1, 1.0)));
        }
        assertThat(findings()).isEmpty();
    }

    @Test
    void eachLevelAndRuleEmergesWhereItClearsTheUntrainedModelAndChance() {
        Metric rule = BuiltIn.C3_NOVEL.with(BuiltIn.RULE, 7);
        double[][] history = {
            {0.04, 0, 0}, {0.17, 0.001, 0}, {0.4, 0.002, 0.001}, {0.6, 0.2, 0.002}, {0.7, 0.5, 0.03}, {0.7, 0.5, 0.04}
        };
        // Late figures first: the order of arrival must not matter.
        for (int i = history.length - 1; i >= 0; i--) {
            score(100L * i, Map.of(BuiltIn.VALID, history[i][0], BuiltIn.C3_NOVEL, history[i][1], rule, history[i][2]));
        }
        assertThat(findings()).containsExactly("emergence valid 200", "emergence c3 300", "emergence c3[rule=7] 400");
    }

    @Test
    void figuresThatComeAfterALullAreLookedAtToo() {
        score(0, Map.of(BuiltIn.C3_NOVEL, 0.0));
        assertThat(published()).hasSize(1);
        assertThat(published()).isEmpty();

        score(10, Map.of(BuiltIn.C3_NOVEL, 0.5));
        score(20, Map.of(BuiltIn.C3_NOVEL, 0.5));
        assertThat(findings()).containsExactly("emergence c3 10");
    }

    @Test
    void aModelThatOnlyCopiesHasAnOnsetOfCopyingAndNoEmergence() {
        double[] copied = {0, 0.05, 0.3, 0.8};
        for (int i = 0; i < copied.length; i++) {
            score(
                    100L * i,
                    Map.of(
                            BuiltIn.C3,
                            copied[i],
                            BuiltIn.C3_NOVEL,
                            0.0,
                            COPIED,
                            copied[i],
                            IN_CONTROL,
                            Math.min(copied[i], 0.05)));
        }
        assertThat(findings()).containsExactly("copying-onset " + COPIED + " 200");
    }

    @Test
    void anEmergenceWaitsForTheCheckpointThatConfirmsIt() {
        score(0, Map.of(BuiltIn.C3_NOVEL, 0.0));
        score(10, Map.of(BuiltIn.C3_NOVEL, 0.5));
        assertThat(findings()).isEmpty();

        score(20, Map.of(BuiltIn.C3_NOVEL, 0.5));
        assertThat(findings()).containsExactly("emergence c3 10");
    }

    @Test
    void heldOutRulesPeakAndDecline() {
        double[] history = {0.01, 0.06, 0.12, 0.11, 0.05, 0.02};
        IntStream.range(0, history.length).forEach(i -> score(100L * i, Map.of(HELD_OUT_ROWS, history[i])));
        assertThat(findings()).containsExactly("peak rows[rules=held-out] 200", "decline rows[rules=held-out] 400");
    }

    @ParameterizedTest
    @CsvSource({"-0.001, true", "0.001, false", "0, false"})
    void aFallOfC3IsACollapseOnlyWhileTheLossFalls(double slope, boolean collapses) {
        double[] history = {0, 0.6, 0.58, 0.3};
        IntStream.range(0, history.length).forEach(i -> score(1000L * i, Map.of(BuiltIn.C3, history[i])));
        LongStream.rangeClosed(1, 300)
                .forEach(i -> send(Topics.PROGRESS.message(
                        new Progress("run", 1, 10 * i, 5 + slope * 10 * i + 0.1 * random.nextGaussian(), 0.1, 1.0))));
        assertThat(findings().contains("collapse c3 3000")).isEqualTo(collapses);
    }

    @Test
    void rulesThatAreGeneratedOftenCorrelateWithCompletionAndOverlap() {
        Map<Metric, Double> shares = new HashMap<>();
        for (Rule rule : Rule.ALL) {
            shares.put(BuiltIn.C3.with(BuiltIn.RULE, rule.id()), 0.001 * rule.id());
            shares.put(BuiltIn.COMPLETION.with(BuiltIn.RULE, rule.id()), 0.1 + 0.02 * rule.id());
            shares.put(BuiltIn.overlap(CopyLevel.PANEL).with(BuiltIn.RULE, rule.id()), 0.9 - 0.02 * rule.id());
        }
        score(50, shares);
        assertThat(newest().getFindings())
                .extracting(Finding::getText)
                .containsExactly(
                        "correlation of C3 frequency with completion over 40 rules: 1.00",
                        "correlation of C3 frequency with panel overlap over 35 rules: -1.00");
    }

    @Test
    void figuresThatComeBeforeTheirRunWaitForItAndADeletedRunIsForgotten() {
        isKnown = false;
        score(0, Map.of(BuiltIn.C3_NOVEL, 0.0));
        score(10, Map.of(BuiltIn.C3_NOVEL, 0.5));
        score(20, Map.of(BuiltIn.C3_NOVEL, 0.5));
        assertThat(published()).isEmpty();

        isKnown = true;
        assertThat(findings()).containsExactly("emergence c3 10");

        isDeleted = true;
        driver.createInputTopic(codecs.nameOf(Topics.METRICS), new StringSerializer(), new ByteArraySerializer())
                .pipeInput("run/generate/0/consistency/1", null);
        assertThat(published()).isEmpty();
        assertThat(Stored.withPrefix(driver.<String, byte[]>getKeyValueStore("histories"), "run"))
                .isEmpty();
    }

    private double noisy(double share) {
        return (double) IntStream.range(0, TRIALS)
                        .filter(unused -> random.nextDouble() < share)
                        .count()
                / TRIALS;
    }

    private void score(long step, Map<Metric, Double> shares) {
        shares.keySet().stream()
                .collect(Collectors.groupingBy(
                        metric -> List.of(BuiltIn.taskOf(metric).label(), BuiltIn.evaluatorOf(metric))))
                .forEach((source, metrics) -> send(Topics.METRICS.message(new Metrics(
                        "run",
                        source.get(0),
                        source.get(0),
                        step,
                        source.get(1),
                        1,
                        1,
                        true,
                        true,
                        null,
                        metrics.stream()
                                .map(metric -> new Figure(
                                        metric.name(),
                                        metric.labels(),
                                        shares.get(metric),
                                        Math.round(shares.get(metric) * TRIALS),
                                        (long) TRIALS,
                                        (double) TRIALS,
                                        null,
                                        null,
                                        false,
                                        List.of(),
                                        null))
                                .toList()))));
    }

    private void send(Message<?> message) {
        driver.createInputTopic(codecs.nameOf(message.topic()), new StringSerializer(), new ByteArraySerializer())
                .pipeInput(message.key(), codecs.encode(message));
    }

    private List<Findings> published() {
        driver.advanceWallClockTime(Duration.ofSeconds(1));
        return driver.createOutputTopic(
                        codecs.nameOf(Topics.FINDINGS),
                        new StringDeserializer(),
                        codecs.of(Topics.FINDINGS).deserializer())
                .readValuesToList();
    }

    private Findings newest() {
        return Iterables.getLast(published());
    }

    private List<String> findings() {
        return newest().getFindings().stream()
                .map(finding -> finding.getKind() + " " + new Metric(finding.getName(), finding.getLabels()) + " "
                        + finding.getStep())
                .toList();
    }
}
