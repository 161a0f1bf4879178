package org.ravenstream.evaluators.streams;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.builtin.Consistency;
import org.ravenstream.evaluators.builtin.HeldOut;
import org.ravenstream.evaluators.builtin.Memorization;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.Generator;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.matrix.PanelSets;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.scoring.CopyIndex;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Completions;
import org.ravenstream.schemas.events.Copies;
import org.ravenstream.schemas.events.Figure;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.ProbeFit;
import org.ravenstream.schemas.events.ProbeReading;
import org.ravenstream.schemas.events.Probes;

class BuiltInEvaluatorsTest {
    private static final MatrixSpec SPEC = Bench.SPEC;

    /** C3 by rule 0, C3 by the held-out rule 1, and C2 by rule 7. */
    private final List<Matrix> samples = List.of(
            SPEC.matrixAt(Split.TEST, 0),
            SPEC.matrixAt(Split.TEST, 1),
            SPEC.matrixAt(Split.TEST, 7).withoutLastPanel());

    @TempDir
    Path directory;

    @Test
    void consistencyCountsTheHierarchyAndPublishesVerdicts() {
        try (Bench bench = bench(new Consistency())) {
            bench.sendSamples(0, 0, 1, samples);
            Metrics metrics = bench.newest(false);

            assertThat(Stream.of(
                                    BuiltIn.WELL_FORMED,
                                    BuiltIn.VALID,
                                    BuiltIn.C2,
                                    BuiltIn.C3,
                                    BuiltIn.C23,
                                    BuiltIn.ROWS.with("rule", 7),
                                    BuiltIn.C3.with("family", "progression"))
                            .map(metric -> Bench.counts(metrics, metric)))
                    .containsExactly("243/243", "8/9", "1/3", "2/3", "3/3", "2/9", "1/3");
            assertThat(Bench.figure(metrics, BuiltIn.TRAINED_RULES_SEEN).getValue())
                    .isEqualTo(1);
            assertThat(bench.read(Topics.VERDICTS).get(0).getRowRules().subList(5, 9))
                    .containsExactly(List.of(1), List.of(7), List.of(7), List.of());
        }
    }

    @Test
    void completionScoresEveryParticleButItsIntervalCountsPuzzles() {
        try (Bench bench = bench(new Consistency())) {
            bench.send(twoPuzzlesOfTwoParticles());
            Metrics metrics = bench.newest(false);

            assertThat(Bench.counts(metrics, BuiltIn.COMPLETION)).isEqualTo("3/4");
            assertThat(Bench.counts(metrics, BuiltIn.COMPLETION.with("rule", 1)))
                    .isEqualTo("1/2");
            assertThat(Bench.figure(metrics, BuiltIn.COMPLETION).getTrials()).isEqualTo(2);
        }
    }

    @Test
    void theStricterCriterionAcceptsOnlyThePuzzlesOwnRule() {
        Completions completions = Completions.newBuilder(
                        twoPuzzlesOfTwoParticles().event())
                .setOwnRule(true)
                .setRules(List.of(0, 2))
                .build();
        try (Bench bench = bench(new Consistency())) {
            bench.send(Topics.COMPLETIONS.message(completions));

            assertThat(Bench.counts(bench.newest(false), BuiltIn.COMPLETION)).isEqualTo("2/4");
        }
    }

    @Test
    void aProbeIsCountedBySizeAndItsLargestFitByRule() {
        try (Bench bench = bench(new Consistency())) {
            bench.send(probeThatKnowsOnlyRuleOne());
            Metrics metrics = bench.newest(false);

            assertThat(Stream.of(
                                    probe(5),
                                    probe(50),
                                    probe(50).with("rule", 1),
                                    probe(50).with("rule", 2))
                            .map(metric -> Bench.counts(metrics, metric)))
                    .containsExactly("0/400", "10/400", "10/10", "0/10");
            assertThat(metrics.getFigures()).extracting(Metric::of).doesNotContain(probe(5).with("rule", 1));
        }
    }

    @Test
    void aProbesHeldOutRulesAreCountedApart() {
        try (Bench bench = bench(new HeldOut())) {
            bench.send(probeThatKnowsOnlyRuleOne());
            Metrics metrics = bench.newest(false);

            assertThat(Bench.counts(metrics, BuiltIn.onHeldOutRules(probe(50)))).isEqualTo("10/50");
            assertThat(Bench.counts(metrics, BuiltIn.onTrainedRules(probe(50)))).isEqualTo("0/350");
        }
    }

    @Test
    void heldOutRulesStandBesideTrainedOnesAndChance() {
        try (Bench bench = bench(new HeldOut())) {
            bench.sendSamples(0, 0, 1, samples);
            Metrics generated = bench.newest(false);
            bench.send(twoPuzzlesOfTwoParticles());
            Metrics completed = bench.newest(false);

            assertThat(Bench.counts(generated, BuiltIn.onHeldOutRules(BuiltIn.ROWS)))
                    .isEqualTo("3/9");
            assertThat(Bench.counts(generated, BuiltIn.onTrainedRules(BuiltIn.ROWS)))
                    .isEqualTo("5/9");
            assertThat(Bench.counts(generated, BuiltIn.onHeldOutRules(BuiltIn.C3)))
                    .isEqualTo("1/3");
            assertThat(Bench.counts(completed, BuiltIn.onHeldOutRules(BuiltIn.COMPLETION)))
                    .isEqualTo("1/2");
            assertThat(Bench.counts(completed, BuiltIn.onTrainedRules(BuiltIn.COMPLETION)))
                    .isEqualTo("2/2");
            Figure chance = Bench.figure(
                    completed, BuiltIn.onTrainedRules(BuiltIn.COMPLETION).with("model", "chance"));
            assertThat(chance.getBaseline()).isTrue();
            assertThat(chance.getValue()).isBetween(0.005, 0.06);
        }
    }

    @Test
    void aRowThatFollowsSeveralRulesOfAGroupCountsOnce() {
        // One object, whose shape, size and colour are all constant.
        List<Matrix> constant = List.of(Matrix.rounding(cell -> cell % Matrix.PANEL_CELLS < 3 ? 2 : Matrix.EMPTY));
        try (Bench all = bench(new Consistency());
                Bench trained = new Bench(new HeldOut(), Runnable::run, directory.resolve("other"))) {
            all.sendSamples(0, 0, 1, constant);
            trained.sendSamples(0, 0, 1, constant);

            Metrics metrics = all.newest(false);
            assertThat(Stream.of(0, 10, 20).map(rule -> Bench.counts(metrics, BuiltIn.ROWS.with("rule", rule))))
                    .containsOnly("3/3");
            assertThat(Bench.counts(metrics, BuiltIn.ROWS.with("family", "constant")))
                    .isEqualTo("3/3");
            assertThat(Bench.counts(metrics, BuiltIn.C3.with("family", "constant")))
                    .isEqualTo("1/1");
            assertThat(Bench.counts(trained.newest(false), BuiltIn.onTrainedRules(BuiltIn.ROWS)))
                    .isEqualTo("3/3");
        }
    }

    @Test
    void aSampleWithOneCopiedRowIsNotNovelHoweverItIsArranged() {
        Matrix trained = Generator.matrix(0, Split.TRAIN, new Rule(18), 0);
        Matrix unseen = Generator.matrix(0, Split.TEST, new Rule(18), 0);
        Matrix oneRowCopied = PanelSets.arrange(
                IntStream.range(0, 9)
                        .mapToObj(panel -> PanelSets.of(panel < 6 ? unseen : trained, panel))
                        .toList(),
                Seeds.random(1));
        try (Bench bench = bench(new Memorization(directory.resolve("index")))) {
            bench.sendSamples(0, 0, 1, List.of(trained, oneRowCopied, unseen, unseen.withoutLastPanel()));
            Metrics metrics = bench.newest(false);

            assertThat(Bench.counts(metrics, BuiltIn.C3_NOVEL)).isEqualTo("1/4");
            assertThat(Bench.counts(metrics, BuiltIn.C3_NOVEL.with("rule", 18))).isEqualTo("1/4");
            assertThat(Bench.counts(metrics, BuiltIn.VALID_SHUFFLED)).matches("[0-8]/12");
        }
    }

    /** The puzzles' rules are a constant, which is trained, and a progression, which is held out. */
    @Test
    void completionHasCopyingTheEighthPanelBesideIt() {
        try (Bench bench = bench(new Memorization(directory.resolve("index")))) {
            bench.send(twoPuzzlesOfTwoParticles());
            Metrics metrics = bench.newest(false);

            assertThat(Stream.of(
                                    BuiltIn.COMPLETION,
                                    BuiltIn.onTrainedRules(BuiltIn.COMPLETION),
                                    BuiltIn.onHeldOutRules(BuiltIn.COMPLETION))
                            .map(metric -> Bench.counts(metrics, BuiltIn.byCopying(metric))))
                    .containsExactly("2/4", "2/2", "0/2");
        }
    }

    @Test
    void memorizationTellsTrainingCopiesFromControlOnes() {
        // A logic rule, so that every row has several values to rearrange.
        Matrix trained = Generator.matrix(0, Split.TRAIN, new Rule(18), 0);
        Matrix rearranged = PanelSets.arrange(
                IntStream.range(0, 9)
                        .mapToObj(panel -> PanelSets.of(trained, panel))
                        .toList(),
                Seeds.random(1));
        try (Bench bench = bench(new Memorization(directory.resolve("index")))) {
            bench.sendSamples(0, 0, 1, List.of(SPEC.matrixAt(Split.CONTROL, 3), trained, rearranged, trained));
            Metrics metrics = bench.newest(false);
            Copies copies = bench.read(Topics.COPIES).get(0);

            assertThat(Bench.counts(metrics, BuiltIn.copies(CopyLevel.ROW, Split.TRAIN)))
                    .isEqualTo("6/12");
            assertThat(Bench.counts(metrics, BuiltIn.copies(CopyLevel.ROW, Split.CONTROL)))
                    .isEqualTo("3/12");
            assertThat(copies.getMatrices()).containsExactly(1, 3);
            assertThat(copies.getRows()).containsExactly(3, 4, 5, 9, 10, 11);
            assertThat(copies.getArrangementFreeMatrices()).containsExactly(1, 2, 3);

            long overlap = CopyIndex.inMemory(SPEC.matrices(Split.TRAIN).toList())
                    .copiedItems(
                            CopyLevel.SHAPE_PANEL, SPEC.matrices(Split.CONTROL).toList())
                    .cardinality();
            assertThat(overlap).isPositive();
            assertThat(Bench.counts(metrics, Metric.named("control-overlap").with("level", "shape-panel")))
                    .isEqualTo(overlap + "/1260");
        }
    }

    /** Both answers to a puzzle on rule 0 are right, and one of the two on the held-out rule 1. */
    private Message<Completions> twoPuzzlesOfTwoParticles() {
        ByteBuffer panels = ByteBuffer.allocate(4 * Matrix.PANEL_CELLS);
        Stream.of(samples.get(0), samples.get(0), samples.get(1), samples.get(2))
                .forEach(answer -> panels.put(answer.lastPanel()));
        return Topics.COMPLETIONS.message(new Completions(
                Bench.header(Task.COMPLETE, 0, 0, 1, false),
                Matrix.pack(samples.subList(0, 2)),
                List.of(0, 1),
                2,
                panels.flip(),
                false));
    }

    private static Metric probe(int size) {
        return BuiltIn.PROBE
                .with("layer", "3")
                .with("reduction", "pca")
                .with("time", "0.5")
                .with("size", size);
    }

    private static Message<Probes> probeThatKnowsOnlyRuleOne() {
        List<ProbeFit> fits = List.of(
                new ProbeFit(5, Collections.nCopies(40, 0)),
                new ProbeFit(
                        50,
                        IntStream.range(0, 40)
                                .mapToObj(rule -> rule == 1 ? 10 : 0)
                                .toList()));
        return Topics.PROBES.message(new Probes(
                Bench.header(Task.PROBE, 0, 0, 1, false),
                0.5,
                10,
                List.of(new ProbeReading("3", "pca", fits, List.of(), List.of()))));
    }

    private Bench bench(Evaluator evaluator) {
        return new Bench(evaluator, Runnable::run, directory.resolve("state"));
    }
}
