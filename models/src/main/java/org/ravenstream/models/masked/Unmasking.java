package org.ravenstream.models.masked;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.models.family.Completion;
import org.ravenstream.models.family.Draws;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * The reverse process of masked diffusion (Sahoo et al. 2024): each step reveals an equal share of the hidden tokens,
 * drawn from one pass of the network. Remasking then hides some again and redraws them, as in the loop of Wang et al.
 * 2025.
 */
final class Unmasking {
    private static final String NAME = "unmask";

    /** A pass is small, so more matrices fit at once than for other networks. */
    private static final int PASSES_AT_ONCE = 8;

    private static final Setting<String> PICK = Setting.choice("pick", "random", "confident");
    private static final Setting<Double> TEMPERATURE = Setting.decimal("temperature", 1, 0.01, 100);
    private static final Setting<Integer> REMASK_ROUNDS = Setting.integer("remask-rounds", 0, 0, 100);
    private static final Setting<Double> REMASK_SHARE = Setting.decimal("remask-share", 0.5, 0.01, 1);

    private final RowNetwork network;
    private final int length;
    private final Setting<Revealing> order;
    private final Graph terms;

    /** Tokens are revealed in the order of training, unless a recipe gives another. */
    Unmasking(RowNetwork network, Revealing trained) {
        this.network = network;
        order = Revealing.setting(trained);
        length = network.tokeniser().tokensPerRow();
        terms = trace -> {
            trace.forgoGradients();
            return List.of(network.terms(trace, Matrix.ROWS, Matrix.ROWS));
        };
    }

    Solver.Generating generating() {
        List<Row> blank = Collections.nCopies(Matrix.ROWS, Row.blank(length));
        Setting<Integer> steps = steps(Matrix.ROWS * length);
        return Solver.generating(
                NAME, settings(steps), draws -> fill(draws, steps, Collections.nCopies(draws.count(), blank)));
    }

    Solver.Completing completing() {
        int[] last = IntStream.range(Matrix.ROWS * length - length / Row.PANELS, Matrix.ROWS * length)
                .toArray();
        Setting<Integer> steps = steps(last.length);
        return Solver.completing(
                NAME,
                Stream.concat(settings(steps).stream(), Completion.SETTINGS.stream())
                        .toList(),
                (draws, puzzles) -> fill(
                        draws,
                        steps,
                        puzzles.stream()
                                .map(puzzle -> Row.hide(network.tokeniser().rows(puzzle), last))
                                .toList()));
    }

    /** By default a step reveals one token. */
    private static Setting<Integer> steps(int tokens) {
        return Setting.integer("steps", tokens, 1, tokens);
    }

    private List<Setting<?>> settings(Setting<Integer> steps) {
        return List.of(order, PICK, steps, TEMPERATURE, REMASK_ROUNDS, REMASK_SHARE);
    }

    private List<Matrix> fill(Draws all, Setting<Integer> steps, List<List<Row>> starts) {
        Settings settings = all.settings();
        double tokensPerStep = (double) steps.defaultValue() / settings.get(steps);
        List<Matrix> filled = new ArrayList<>();
        for (List<List<Row>> part :
                Lists.partition(starts, PASSES_AT_ONCE * all.session().device().passSize())) {
            Draws draws = all.part(filled.size(), filled.size() + part.size());
            List<Draft> drafts = IntStream.range(0, part.size())
                    .mapToObj(i -> new Draft(
                            network.tokeniser(),
                            part.get(i),
                            settings.get(order),
                            draws.randoms().get(i)))
                    .toList();
            reveal(draws, drafts, tokensPerStep);
            for (int round = 0; round < settings.get(REMASK_ROUNDS); round++) {
                for (int row = 0; row < Matrix.ROWS; row++) {
                    for (Draft draft : drafts) {
                        draft.remask(row, settings.get(REMASK_SHARE));
                    }
                    reveal(draws, drafts, tokensPerStep);
                }
            }
            drafts.forEach(draft -> filled.add(draft.matrix()));
        }
        return filled;
    }

    private void reveal(Draws draws, List<Draft> drafts, double tokensPerStep) {
        boolean confident = draws.settings().get(PICK).equals("confident");
        double temperature = draws.settings().get(TEMPERATURE);
        for (int step = 1; drafts.stream().anyMatch(Draft::hasHidden); step++) {
            long count = Math.round(step * tokensPerStep) - Math.round((step - 1) * tokensPerStep);
            Array emitted = draws.run(terms, network.inputs(Lists.transform(drafts, Draft::scene)))
                    .get(0);
            for (int i = 0; i < drafts.size(); i++) {
                drafts.get(i).reveal(new Logits(emitted, i * Matrix.ROWS, temperature), (int) count, confident);
            }
        }
    }
}
