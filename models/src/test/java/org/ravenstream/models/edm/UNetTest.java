package org.ravenstream.models.edm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.ravenstream.models.Reference;
import org.ravenstream.models.diffusion.GridNetwork;
import org.ravenstream.models.diffusion.Grids;
import org.ravenstream.models.diffusion.Parameterisation;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.solvers.Level;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;

class UNetTest {
    @Test
    @EnabledIfSystemProperty(named = "raven.reference", matches = ".+")
    void matchesThePapersNetwork() throws IOException {
        Map<String, Array> weights = Reference.read("edm");
        Map<String, Array> expected = Reference.read("edm-expected");
        UNet network = new UNet(8, 1, Resampling.PADDED, 0.13, 1);
        assertThat(network.parameters())
                .extracting(Parameter::name)
                .containsExactlyInAnyOrderElementsOf(weights.keySet());
        try (Session session = new Session(1)) {
            network.parameters().forEach(parameter -> session.set(parameter.name(), parameter.from(weights), false));
            Graph forward = trace -> List.of(network.predict(trace.input("x"), trace.input("noise_input"))
                    .prediction());
            Reference.assertClose(session.run(forward, expected).get(0), expected.get("output"));
        }
    }

    @Test
    void onlyAlignedResamplingKeepsPanelsApart() {
        Array panels = Array.tabulate(List.of(1, 1, 9, 9), i -> 3 * Math.floorDiv(i, 27) + Math.floorDiv(i % 9, 3));
        try (Session session = new Session(1)) {
            List<Array> results = session.run(
                    trace -> Stream.of(Resampling.ALIGNED, Resampling.PADDED)
                            .map(way -> way.stretch(way.up(way.down(trace.input("x")), 3), 9))
                            .toList(),
                    Map.of("x", panels));
            assertThat(results.get(0).values()).containsExactly(panels.values(), within(1e-6f));
            assertThat(results.get(1).values()[80]).isLessThan(7);
        }
    }

    @Test
    void theLossIsTheWeightedErrorOfTheDenoiserThatSolversUse() {
        List<Matrix> batch = List.of(MatrixSpec.DEFAULT.matrixAt(Split.TEST, 5));
        EdmLoss loss = new EdmLoss(
                (x, time) -> new GridNetwork.Output(x.plus(time), Optional.empty()),
                new Preconditioning(0.5),
                -1.2,
                1.2);
        Map<String, Array> inputs = new HashMap<>(loss.inputs(batch, Seeds.random(0)));
        inputs.put("cells", Array.ofCells(batch));
        try (Session session = new Session(1)) {
            List<Array> results = session.run(
                    trace -> List.of(loss.loss(trace.input("cells")), Grids.encode(trace.input("cells"))), inputs);
            double sigma = inputs.get("sigma").values()[0];
            double nu = sigma * sigma + 0.25;
            Parameterisation.Coefficients c = new Preconditioning(0.5).at(new Level(0.5, 0.5 * sigma));
            double expected = 0;
            for (int i = 0; i < Matrix.CELLS; i++) {
                double clean = results.get(1).values()[i];
                double x = clean + sigma * inputs.get("noise").values()[i];
                double denoised =
                        0.25 / nu * x + 0.5 * sigma / Math.sqrt(nu) * (x / Math.sqrt(nu) + Math.log(sigma) / 4);
                expected += nu / (0.25 * sigma * sigma) * Math.pow(denoised - clean, 2) / Matrix.CELLS;
                double f = c.scale() * x / 2 + c.time();
                assertThat(c.clean().ofInput() * x / 2 + c.clean().ofPrediction() * f)
                        .isCloseTo(denoised, within(1e-9));
                assertThat(c.noise().ofInput() * x / 2 + c.noise().ofPrediction() * f)
                        .isCloseTo((x - denoised) / sigma, within(1e-9));
            }
            assertThat((double) results.get(0).values()[0]).isCloseTo(expected, withinPercentage(0.01));
        }
    }
}
