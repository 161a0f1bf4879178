package org.ravenstream.models.dit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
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
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.DatasetSpec;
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

    /** At timestep 0 the model's deviation is 0.01, so an integer's bin holds all its mass and an image's only part. */
    @Test
    void integerBinsCostAPerfectPredictionNothing() {
        GridNetwork perfect = (x, t) -> new GridNetwork.Output(x.trace().input("noise"), Optional.of(x.times(0)));
        Map<String, Array> inputs = Map.of(
                "cells", Array.ofCells(List.of(DatasetSpec.DEFAULT.matrixAt(Split.TEST, 5))),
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
