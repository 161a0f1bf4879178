package org.ravenstream.models.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Iterables;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.models.Presets;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;

/** A made-up network whose layers show the class in known ways. */
class ProbeTest {
    private static final int CLASSES = 4;

    /** The class is added at one position and taken away at the next, so it cancels in their mean. */
    private static final Representation NETWORK = new Representation() {
        @Override
        public Map<String, Array> inputsAt(List<Matrix> matrices, double time) {
            Array signal = Array.tabulate(
                    List.of(matrices.size(), 1, CLASSES),
                    i -> matrices.get(i / CLASSES).cell(0) == i % CLASSES ? time : 0);
            return Map.of(
                    "signal",
                    signal,
                    "noise",
                    Array.tabulate(
                            List.of(matrices.size(), 2, CLASSES),
                            i -> matrices.get(i / 8).cell(1 + i % 8)));
        }

        @Override
        public void trace(Trace trace) {
            Tensor signal = trace.input("signal");
            Tensor noise = trace.input("noise");
            trace.mark("blind", noise);
            trace.mark("plain", noise.plus(signal));
            trace.mark("cancelling", noise.plus(Tensor.concat(1, signal, signal.negate())));
        }
    };

    private static final List<String> LAYERS = List.of("blind", "plain", "cancelling");

    private final Probe probe =
            new Probe(NETWORK, new Layers(LAYERS, LAYERS), Optional.of(Setting.decimal("time", 30, 0, 100)));

    @Test
    void itReadsAClassWhereOneCanBeReadAndNowhereElse() {
        Map<String, Double> accuracy = probe("components=3").readings().stream()
                .collect(Collectors.toMap(reading -> reading.layer() + " " + reading.reduction(), ProbeTest::accuracy));
        assertThat(Stream.of("plain average", "plain pca", "cancelling pca").map(accuracy::get))
                .allMatch(share -> share == 1);
        assertThat(Stream.of("blind average", "blind pca", "cancelling average").map(accuracy::get))
                .allMatch(share -> Math.abs(share - 0.25) < 0.08);
    }

    @Test
    void aWeakSignalNeedsMoreTrainingMatrices() {
        Solver.Probing.Findings findings = probe("time=4", "layers=plain", "reductions=pca", "sizes=200,1");
        List<Solver.Probing.Fit> fits = findings.readings().get(0).fits();
        assertThat(findings.time()).contains(4.0);
        assertThat(fits).extracting(Solver.Probing.Fit::perClass).containsExactly(1, 200);
        assertThat(total(fits.get(0))).isLessThan(total(fits.get(1)) - 40);
    }

    @Test
    void theMapAndTheSimilaritiesKeepClassesApartAndRepeat() {
        String[] settings = {"layers=plain", "reductions=average", "map-per-rule=20"};
        Solver.Probing.Reading reading = probe(settings).readings().get(0);
        // Four classes at the corners of a centred simplex meet at a cosine of −1/3.
        for (int pair = 0; pair < CLASSES * CLASSES; pair++) {
            assertThat(reading.similarity().get(pair))
                    .isCloseTo(pair / CLASSES == pair % CLASSES ? 1 : -1 / 3f, within(0.03f));
        }
        List<Float> map = reading.map();
        assertThat(map).hasSize(160);
        assertThat(IntStream.range(0, 80))
                .allMatch(point -> point % CLASSES
                        == IntStream.range(0, 80)
                                        .filter(other -> other != point)
                                        .boxed()
                                        .min(Comparator.comparing(other -> Math.hypot(
                                                map.get(2 * point) - map.get(2 * other),
                                                map.get(2 * point + 1) - map.get(2 * other + 1))))
                                        .orElseThrow()
                                % CLASSES);
        assertThat(probe(settings).readings()).containsExactly(reading);
    }

    @Test
    void thePapersReportIsTheBestOfItsChecks() {
        Function<String, Integer> correct =
                more -> total(probe(("layers=blind reductions=pca sizes=3 rate=0.001 " + more).split(" ", -1))
                        .readings()
                        .get(0)
                        .fits()
                        .get(0));
        List<Integer> checks = Stream.of(1000, 2000, 3000)
                .map(steps -> correct.apply("steps=" + steps))
                .toList();
        assertThat(correct.apply("steps=3000 report=best"))
                .isEqualTo(Collections.max(checks))
                .isGreaterThan(checks.get(2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"set-model", "masked-sets", "masked-cells", "dit-tiny", "sit-tiny", "edm-tiny", "gpt2-tiny"})
    void everyFamilysUsualLayersShowAPlainDifference(String name) {
        Presets preset = Presets.of(name);
        Solver.Probing own = preset.model().solver(Solver.Probing.class, "probe");
        List<Matrix> two =
                List.of(MatrixSpec.DEFAULT.matrixAt(Split.TEST, 0), MatrixSpec.DEFAULT.matrixAt(Split.TEST, 30));
        Settings settings = preset.settingsOf(
                own, "sizes=1", "pca-per-rule=1", "test-per-rule=1", "steps=5", "map-per-rule=0", "components=1");
        try (Session session = preset.session(preset.randomWeights(0.2))) {
            assertThat(own.probe(session, settings, new Solver.Probing.Examples(two, two, 2), 0, 0)
                            .readings())
                    .hasSizeGreaterThanOrEqualTo(4)
                    .allMatch(reading -> total(reading.fits().get(0)) == 2);
        }
    }

    private Solver.Probing.Findings probe(String... assignments) {
        List<Assignment> given = Stream.concat(Stream.of("map-per-rule=0", "test-per-rule=100"), Stream.of(assignments))
                .map(text -> text.split("=", 2))
                .map(parts -> new Assignment(parts[0], parts[1], "test"))
                .toList();
        RandomGenerator random = Seeds.random(2);
        List<Matrix> matrices = IntStream.range(0, 1200)
                .mapToObj(i -> Matrix.rounding(cell -> cell == 0 ? i % CLASSES : random.nextGaussian(0, 2)))
                .toList();
        try (Session session = new Session(1)) {
            return probe.probe(
                    session,
                    Probe.QUICK.resolve(probe.settings(), given),
                    new Solver.Probing.Examples(matrices.subList(0, 800), matrices.subList(800, 1200), CLASSES),
                    0,
                    0);
        }
    }

    private static double accuracy(Solver.Probing.Reading reading) {
        return total(Iterables.getLast(reading.fits())) / 400.0;
    }

    private static int total(Solver.Probing.Fit fit) {
        return fit.correct().stream().mapToInt(count -> count).sum();
    }
}
