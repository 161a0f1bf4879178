package org.ravenstream.models.setmodel;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.models.family.Categorical;
import org.ravenstream.models.family.Completion;
import org.ravenstream.models.family.Draws;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * Draws a matrix's choice, then its lead, then its background, all at temperature 1, and arranges each panel's objects.
 * A puzzle's choice comes from the exact posterior given its eight panels.
 */
final class Ancestral {
    private static final String NAME = "ancestral";
    private static final Map<Lead, List<List<BackgroundRole>>> STAGES = Maps.toMap(Lead.ALL, Lead::stages);

    private record Sketch(Tokens tokens, Choices.HiddenChoice choice, RandomGenerator random) {}

    private final SetLoss likelihood;
    private final Choices choices;
    private final Graph prior;
    private final Graph posterior;
    private final Graph answers;

    Ancestral(SetLoss likelihood) {
        this.likelihood = likelihood;
        choices = likelihood.choices();
        prior = trace -> List.of(choices.logPriors(trace).exp());
        posterior = trace ->
                List.of(likelihood.logJointOfPuzzles(trace).logSoftmax().exp());
        answers = trace -> List.of(likelihood.background().probabilities(trace));
    }

    Solver.Generating generating() {
        return Solver.generating(NAME, List.of(), draws -> {
            List<Tokens> blanks =
                    Stream.generate(Tokens::blank).limit(draws.count()).toList();
            return finish(draws, blanks, draws.run(prior, Map.of()).get(0), 0, 0);
        });
    }

    Solver.Completing completing() {
        return Solver.completing(NAME, Completion.SETTINGS, (draws, puzzles) -> {
            List<Tokens> known = puzzles.stream()
                    .map(puzzle -> Tokens.of(puzzle.withoutLastPanel()))
                    .toList();
            return finish(
                    draws, known, draws.run(posterior, likelihood.inputs(known)).get(0), 2, 2);
        });
    }

    /** Fills the panels from {@code firstPanel} on, in the rows from {@code firstRow} on. */
    private List<Matrix> finish(Draws draws, List<Tokens> batch, Array choiceOdds, int firstRow, int firstPanel) {
        List<Categorical> odds = Categorical.ofRows(choiceOdds);
        List<Sketch> sketches = IntStream.range(0, batch.size())
                .mapToObj(i -> {
                    RandomGenerator random = draws.randoms().get(i);
                    return new Sketch(batch.get(i), choices.get(odds.get(i).draw(random)), random);
                })
                .toList();
        Map<Experts, Experts.Drawer> drawers = Maps.toMap(choices.kinds(), kind -> kind.drawer(draws.session()));
        for (Sketch sketch : sketches) {
            Choices.HiddenChoice choice = sketch.choice();
            for (int row = firstRow; row < Matrix.ROWS; row++) {
                requireNonNull(drawers.get(choice.kind()))
                        .draw(choice.lead(), choice.expert(), sketch.tokens(), row, sketch.random());
            }
        }
        for (int panel = firstPanel; panel < Tokens.PANELS_PER_ROW; panel++) {
            answer(draws, sketches, firstRow, panel, 0);
            answer(draws, sketches, firstRow, panel, 1);
        }
        return sketches.stream()
                .map(sketch -> sketch.tokens().arrange(sketch.random()))
                .toList();
    }

    /** Rows are independent given the choice, so one pass of the network serves them all. */
    private void answer(Draws draws, List<Sketch> sketches, int firstRow, int panel, int stage) {
        List<BackgroundQuestion> questions = new ArrayList<>();
        List<RandomGenerator> randoms = new ArrayList<>();
        for (Sketch sketch : sketches) {
            for (BackgroundRole role :
                    requireNonNull(STAGES.get(sketch.choice().lead())).get(stage)) {
                for (int row = firstRow; row < Matrix.ROWS; row++) {
                    questions.add(new BackgroundQuestion(sketch.tokens(), row, panel, role));
                    randoms.add(sketch.random());
                }
            }
        }
        if (questions.isEmpty()) {
            return;
        }
        Questions distinct = new Questions(questions.size());
        int[] rows = questions.stream().mapToInt(distinct::add).toArray();
        List<Categorical> odds = Categorical.ofRows(
                draws.session().run(answers, distinct.inputs()).get(0));
        for (int i = 0; i < rows.length; i++) {
            RandomGenerator random = randoms.get(i);
            questions.get(i).answer(SetClass.ALL.get(odds.get(rows[i]).draw(random)), random);
        }
    }
}
