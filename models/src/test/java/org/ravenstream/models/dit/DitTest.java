package org.ravenstream.models.dit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.math.Stats;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.models.Presets;
import org.ravenstream.models.Reference;
import org.ravenstream.models.diffusion.GridNetwork;
import org.ravenstream.models.diffusion.Grids;
import org.ravenstream.models.diffusion.NetworkDenoiser;
import org.ravenstream.models.diffusion.Parameterisation;
import org.ravenstream.models.family.Draws;
import org.ravenstream.models.family.ForeignWeights;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.solvers.Ddim;
import org.ravenstream.models.solvers.Denoiser;
import org.ravenstream.models.solvers.Level;
import org.ravenstream.models.solvers.Noise;
import org.ravenstream.models.solvers.NoiseSchedule;
import org.ravenstream.models.solvers.Observation;
import org.ravenstream.models.solvers.Points;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.files.ArrayFile;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;

class DitTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    @EnabledIfSystemProperty(named = "raven.reference", matches = ".+")
    void matchesThePapersNetwork(int patch) throws IOException {
        Map<String, Array> weights = Reference.read("dit-patch" + patch);
        Map<String, Array> expected = Reference.read("dit-patch" + patch + "-expected");
        Dit dit = new Dit(32, 2, 2, patch, 1);
        assertThat(dit.parameters()).extracting(Parameter::name).containsExactlyInAnyOrderElementsOf(weights.keySet());

        try (Session session = new Session(1)) {
            for (Parameter parameter : dit.parameters()) {
                // Frozen positions are our own, so that they are tested too.
                Array value = parameter.trainable()
                        ? parameter.from(weights)
                        : parameter.initialiser().create(parameter.shape(), Seeds.random(0));
                session.set(parameter.name(), value, parameter.trainable());
            }
            Array noise = expected.get("noise");
            Draws draws =
                    Presets.draws(session, new Settings(Map.of()), noise.shape().get(0));
            List<Array> results = draws.run(
                    trace -> {
                        Tensor xt = HybridLoss.noised(trace.input("x0"), trace.input("t"), trace.input("noise"));
                        GridNetwork.Output output = dit.predict(xt, trace.input("t"));
                        Tensor loss = new HybridLoss(dit, HybridLoss.Bins.IMAGE)
                                .perSample(trace.input("x0"), trace.input("t"), trace.input("noise"));
                        Tensor gradient = trace.gradients(
                                        loss.mean(), List.of(trace.variable("x_embedder.proj.weight")))
                                .get(0);
                        return List.of(
                                xt,
                                Tensor.concat(
                                        1,
                                        output.prediction(),
                                        output.variance().orElseThrow()),
                                loss,
                                gradient);
                    },
                    expected);
            Reference.assertClose(results.get(0), expected.get("xt"));
            Reference.assertClose(results.get(1), expected.get("output"));
            Reference.assertClose(results.get(2), expected.get("loss"));
            Reference.assertClose(results.get(3), expected.get("grad_x_embedder_weight"));

            Points start = Points.tabulate(draws.count(), Matrix.CELLS, i -> noise.values()[i]);
            Ddim ddim = new Ddim(10);
            double[] drawn = ddim.descend(
                            new NetworkDenoiser(dit, DitFamily::predictingNoise).of(draws),
                            new Noise(draws.randoms(), Matrix.CELLS),
                            (x, level) -> level.equals(ddim.levels().get(0)) ? start : x)
                    .toArray();
            Reference.assertClose(Array.tabulate(noise.shape(), i -> drawn[i]), expected.get("ddim10"));
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "raven.reference", matches = ".+")
    @EnabledIfSystemProperty(named = "raven.torch", matches = ".+")
    void aCheckpointAsDitsScriptSavesItGivesPyTorchsOutput(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("0002500.pt");
        Process python = new ProcessBuilder(
                        System.getProperty("raven.torch"),
                        "src/test/python/save_like_dit.py",
                        System.getProperty("raven.reference") + "/models/dit-patch1.safetensors",
                        file.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(python.getInputStream().readAllBytes(), UTF_8);
        assertThat(python.waitFor()).as(output).isZero();
        Presets preset = Presets.of("dit-s1", "width=32", "depth=2", "heads=2");
        ForeignWeights imported = ForeignWeights.of(ArrayFile.open(file), preset.model(), List.of(), Optional.empty());
        Map<String, Array> expected = Reference.read("dit-patch1-expected");

        try (Session session = preset.session(imported.averaged())) {
            Graph network = trace -> {
                GridNetwork.Output both =
                        Transformers.network(preset.settings()).predict(trace.input("xt"), trace.input("t"));
                return List.of(
                        Tensor.concat(1, both.prediction(), both.variance().orElseThrow()));
            };
            Reference.assertClose(
                    Presets.draws(session, preset.settings(), expected.get("t").values().length)
                            .run(network, expected)
                            .get(0),
                    expected.get("output"));
        }
        // The script's one step of the optimiser lowered every raw weight by its rate.
        String bias = "x_embedder.proj.bias";
        assertThat(imported.raw().get(bias).values()[0])
                .isCloseTo(imported.averaged().get(bias).values()[0] - 0.1f, within(0.01f));
    }

    /** At timestep 0 the model's deviation is 0.01, so an integer's bin holds all its mass and an image's only part. */
    @Test
    void integerBinsCostAPerfectPredictionNothing() {
        GridNetwork perfect = (x, t) -> new GridNetwork.Output(x.trace().input("noise"), Optional.of(x.times(0)));
        Map<String, Array> inputs = Map.of(
                "cells", Array.ofCells(List.of(MatrixSpec.DEFAULT.matrixAt(Split.TEST, 5))),
                "t", Array.of(new float[] {0}, 1),
                "noise", Grids.noise(1, Seeds.random(0)));
        try (Session session = new Session(1)) {
            List<Array> losses = session.run(
                    trace -> Stream.of(HybridLoss.Bins.values())
                            .map(bins -> new HybridLoss(perfect, bins).loss(trace.input("cells")))
                            .toList(),
                    inputs);
            assertThat(losses.get(0).values()[0]).isGreaterThan(0.5f);
            assertThat(losses.get(1).values()[0]).isCloseTo(0, within(1e-5f));
        }
    }

    @Test
    void aNetworkThatPredictsTheDataExactlyHasNoFlowLoss() {
        Settings settings = Presets.of("sit-panels").settings();
        List<Matrix> batch = MatrixSpec.DEFAULT.matrices(Split.TEST).limit(8).toList();
        FlowLoss loss = new FlowLoss(
                (x, t) -> new GridNetwork.Output(
                        SitFamily.velocityTowards(Grids.encode(x.trace().input("cells")), x, t), Optional.empty()),
                SitFamily.times(settings));
        Map<String, Array> inputs = new HashMap<>(loss.inputs(batch, Seeds.random(0)));
        inputs.put("cells", Array.ofCells(batch));
        try (Session session = new Session(1)) {
            assertThat(session.run(trace -> List.of(loss.loss(trace.input("cells"))), inputs)
                            .get(0)
                            .values()[0])
                    .isCloseTo(0, within(1e-9f));
        }
    }

    @Test
    void theLogitsOfTrainingTimesHaveTheMeanAndDeviationThatAreSet() {
        ToDoubleFunction<RandomGenerator> times =
                SitFamily.times(Presets.of("sit-panels", "time.logit-mean=-2", "time.logit-deviation=0.5")
                        .settings());
        RandomGenerator random = Seeds.random(0);

        Stats logits = Stats.of(DoubleStream.generate(() -> times.applyAsDouble(random))
                .limit(10_000)
                .map(t -> Math.log(t / (1 - t))));

        assertThat(logits.mean()).isCloseTo(-2, within(0.02));
        assertThat(logits.sampleStandardDeviation()).isCloseTo(0.5, within(0.02));
    }

    /** A network that is right on its own path must give the true x₀ and ε at any level of any other. */
    @ParameterizedTest
    @CsvSource({"1, 0.3", "0.6, 0.8", "0.9, 0.1", "1, 40"})
    void bothParameterisationsServeAnyLevel(double signal, double noise) {
        double clean = 0.7;
        double epsilon = -1.3;
        double x = signal * clean + noise * epsilon;
        Parameterisation.Coefficients dit = DitFamily.predictingNoise(new Level(signal, noise));
        Parameterisation.Coefficients sit = SitFamily.predictingVelocity(new Level(signal, noise));
        Level nearest = NoiseSchedule.level((int) Math.round(dit.time()));
        assertThat(dit.scale() * x).isCloseTo(nearest.signal() * clean + nearest.noise() * epsilon, within(0.005));
        assertThat(sit.scale() * x).isCloseTo(sit.time() * clean + (1 - sit.time()) * epsilon, within(1e-12));
        Map.of(dit, epsilon, sit, clean - epsilon).forEach((c, prediction) -> {
            assertThat(c.clean().ofInput() * x + c.clean().ofPrediction() * prediction)
                    .isCloseTo(clean, within(1e-12));
            assertThat(c.noise().ofInput() * x + c.noise().ofPrediction() * prediction)
                    .isCloseTo(epsilon, within(1e-12));
        });
    }

    @Test
    void theGuidingGradientMatchesFiniteDifferences() {
        Presets preset = Presets.of("dit-tiny", "depth=1");
        Dit dit = Transformers.network(preset.settings());
        try (Session session = preset.session(preset.randomWeights(0.2))) {
            Draws draws = Presets.draws(session, preset.settings(), 1);
            Denoiser.Differentiable denoiser = new NetworkDenoiser(dit, DitFamily::predictingNoise).of(draws);
            Noise noise = new Noise(draws.randoms(), Matrix.CELLS);
            Points x = noise.draw();
            Points nudge = noise.draw().times(1e-3);
            Observation seen = new Observation(noise.draw(), Points.tabulate(1, Matrix.CELLS, i -> i % 2));
            Level level = Level.ofSigma(1.5);
            ToDoubleFunction<Points> misfit = at -> seen.mask()
                    .times(seen.y().minus(denoiser.estimate(at, level).clean()))
                    .squaredLengths()
                    .get(0, 0);
            assertThat(DoubleStream.of(denoiser.guide(x, level, seen)
                                    .pull()
                                    .times(nudge)
                                    .toArray())
                            .sum())
                    .isCloseTo(
                            (misfit.applyAsDouble(x.minus(nudge)) - misfit.applyAsDouble(x.plus(nudge))) / 4,
                            withinPercentage(1));
        }
    }
}
