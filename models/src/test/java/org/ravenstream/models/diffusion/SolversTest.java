package org.ravenstream.models.diffusion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;

/** When the data is a single matrix, the ideal noise predictor is known, and every solver must arrive at it. */
class SolversTest {
    private final Matrix only = DatasetSpec.DEFAULT.matrixAt(Split.TEST, 18);
    private final NoisePredictor ideal = (x, t) -> {
        Tensor clean = x.trace().constant(Grids.encode(List.of(only)));
        Tensor noise = x.minus(clean.times(NoiseSchedule.at(t, u -> Math.sqrt(NoiseSchedule.alphaBar(u)))))
                .over(NoiseSchedule.at(t, u -> Math.sqrt(1 - NoiseSchedule.alphaBar(u))));
        return new NoisePredictor.Prediction(noise, noise);
    };
    private final List<RandomGenerator> randoms =
            IntStream.range(0, 40).mapToObj(i -> Seeds.random(i)).toList();

    @Test
    void theScheduleHasItsPublishedMidpoint() {
        assertThat(NoiseSchedule.alphaBar(499)).isCloseTo(0.0785872, within(1e-7));
    }

    @Test
    void ddimArrivesAtTheData() {
        try (Session session = new Session(1)) {
            assertThat(new Ddim(ideal).generate(session, new Settings(Map.of("generate.steps", "7")), randoms))
                    .hasSize(40)
                    .containsOnly(only);
        }
    }

    @Test
    void rePaintKeepsTheShownPanelsAndFillsTheHiddenOne() {
        Matrix puzzle = DatasetSpec.DEFAULT.matrixAt(Split.TEST, 3).withoutLastPanel();

        assertThat(complete(puzzle, false)).hasSize(40).containsOnly(puzzle.withLastPanel(only.lastPanel()));
    }

    @Test
    void thePapersClipCutsOffLargeValues() {
        Matrix clipped = Matrix.rounding(cell -> Math.min(only.cell(cell), cell % 3 == 0 ? 4 : 6));

        assertThat(clipped.lastPanel()).isNotEqualTo(only.lastPanel());
        assertThat(complete(only.withoutLastPanel(), true)).containsOnly(only.withLastPanel(clipped.lastPanel()));
    }

    private List<Matrix> complete(Matrix puzzle, boolean clip) {
        Settings settings = new Settings(Map.of("complete.steps", "10", "complete.clip", String.valueOf(clip)));
        try (Session session = new Session(1)) {
            return new RePaint(ideal).complete(session, settings, Collections.nCopies(40, puzzle), randoms);
        }
    }
}
