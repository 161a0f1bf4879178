package org.ravenstream.models.diffusion;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.models.Presets;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;

/** When the data is a single matrix, the ideal network is known, and every named solver must arrive at it. */
class SolversTest {
    private final Matrix only = MatrixSpec.DEFAULT.matrixAt(Split.TEST, 18);
    private final GridNetwork ideal = (x, time) -> new GridNetwork.Output(
            x.times(0).plus(Grids.encode(x.trace().constant(Array.ofCells(List.of(only))))), Optional.empty());
    private final NetworkDenoiser denoiser = new NetworkDenoiser(
            ideal,
            level -> new Parameterisation.Coefficients(
                    1,
                    0,
                    new Parameterisation.Blend(0, 1),
                    new Parameterisation.Blend(1 / level.noise(), -1 / level.sigma())));

    @Test
    void everyGeneratorArrivesAtTheData() {
        try (Session session = new Session(1)) {
            assertThat(Generators.ofAny(denoiser))
                    .hasSize(4)
                    .allSatisfy(solver -> assertThat(((Solver.Generating) solver)
                                    .generate(Presets.draws(session, new Settings(Map.of("steps", "7")), 40)))
                            .hasSize(40)
                            .containsOnly(only));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"repaint", "ddnm", "tds"})
    void aCompleterKeepsTheShownPanelsAndFillsTheHiddenOne(String solver) {
        Matrix puzzle = MatrixSpec.DEFAULT.matrixAt(Split.TEST, 3).withoutLastPanel();
        assertThat(complete(solver, puzzle, "hidden", "last"))
                .hasSize(40)
                .containsOnly(puzzle.withLastPanel(only.lastPanel()));
    }

    @Test
    void hidingEachRowInTurnAsksTheNetworkAboutThatRow() {
        Matrix puzzle = MatrixSpec.DEFAULT.matrixAt(Split.TEST, 3).withoutLastPanel();
        assertThat(complete("repaint", puzzle, "hidden", "each-row").subList(0, 3))
                .containsExactlyElementsOf(IntStream.range(0, 3)
                        .mapToObj(row -> puzzle.withLastPanel(
                                only.withRowsSwapped(row, 2).lastPanel()))
                        .toList())
                .doesNotHaveDuplicates();
    }

    @Test
    void thePapersClipCutsOffLargeValues() {
        Matrix clipped = Matrix.rounding(cell -> Math.min(only.cell(cell), cell % 3 == 0 ? 4 : 6));
        assertThat(clipped.lastPanel()).isNotEqualTo(only.lastPanel());
        assertThat(complete("repaint", only.withoutLastPanel(), "clip", "-1..1"))
                .containsOnly(only.withLastPanel(clipped.lastPanel()));
    }

    private List<Matrix> complete(String name, Matrix puzzle, String key, String value) {
        Solver solver = Iterables.getOnlyElement(Completers.of(denoiser).stream()
                .filter(each -> each.name().equals(name))
                .toList());
        Settings settings = Completers.QUICK.resolve(solver.settings(), List.of(new Assignment(key, value, "test")));
        try (Session session = new Session(1)) {
            return ((Solver.Completing) solver)
                    .complete(Presets.draws(session, settings, 40), Collections.nCopies(40, puzzle));
        }
    }
}
