package org.ravenstream.models.setmodel;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.models.family.Answers;
import org.ravenstream.models.family.Draws;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.matrix.Matrix;

/** Draws tokens one at a time, in the order trained and at temperature 1, then arranges each panel's objects. */
final class Ancestral {
    private static final String NAME = "ancestral";
    private static final int ATTRIBUTES = Tokens.ATTRIBUTES;

    private final SetNetwork network;
    private final Graph contexts = this::traceContexts;
    private final Graph prediction = this::tracePrediction;

    Ancestral(SetNetwork network) {
        this.network = network;
    }

    Solver.Generating generating() {
        return Solver.generating(
                NAME,
                List.of(),
                draws -> drawFrom(
                        0,
                        draws,
                        Stream.generate(Tokens::new).limit(draws.count()).toList()));
    }

    Solver.Completing completing() {
        return Solver.completing(
                NAME,
                Answers.SETTINGS,
                (draws, puzzles) -> drawFrom(
                        Matrix.LAST_PANEL,
                        draws,
                        puzzles.stream().map(Tokens::of).toList()));
    }

    private List<Matrix> drawFrom(int firstPanel, Draws draws, List<Tokens> batch) {
        List<RandomGenerator> randoms = draws.randoms();
        for (int row = firstPanel / 3; row < Matrix.ROWS; row++) {
            Array context = context(draws, batch, row);
            for (int panel = Math.max(0, firstPanel - 3 * row); panel < Tokens.PANELS_PER_ROW; panel++) {
                for (int attribute = 0; attribute < ATTRIBUTES; attribute++) {
                    List<Mixture> mixtures = predict(draws.session(), batch, context, row, panel, attribute);
                    for (int i = 0; i < batch.size(); i++) {
                        Tokens tokens = batch.get(i);
                        int mostMembers = attribute == Tokens.LAYOUT
                                ? Matrix.SLOTS
                                : Integer.bitCount(tokens.get(row, panel, Tokens.LAYOUT));
                        tokens.set(row, panel, attribute, mixtures.get(i).draw(mostMembers, randoms.get(i)));
                    }
                }
            }
        }
        return IntStream.range(0, batch.size())
                .mapToObj(i -> batch.get(i).arrange(randoms.get(i)))
                .toList();
    }

    /** What a row is told about the rows before it, as (matrix, attribute, width). */
    Array context(Draws draws, List<Tokens> batch, int row) {
        StateInputs states = new StateInputs(2 * batch.size(), 1);
        for (Tokens tokens : batch) {
            for (int earlier = 0; earlier < 2; earlier++) {
                for (int attribute = 0; attribute < ATTRIBUTES; attribute++) {
                    states.add(tokens, earlier, attribute, Tokens.PANELS_PER_ROW);
                }
            }
        }
        return draws.run(contexts, Map.of("features", states.features(), "pairs", states.pairs(), "row", index(row)))
                .get(0);
    }

    List<Mixture> predict(Session session, List<Tokens> batch, Array context, int row, int panel, int attribute) {
        StateInputs states = new StateInputs(batch.size(), 1);
        for (Tokens tokens : batch) {
            for (int other = 0; other < ATTRIBUTES; other++) {
                states.add(tokens, row, other, Tokens.panelsKnown(other, attribute, panel));
            }
        }
        Map<String, Array> inputs = Map.of(
                "features", states.features(),
                "pairs", states.pairs(),
                "context", context,
                "attribute", index(attribute));
        float[] outputs = session.run(prediction, inputs).get(0).values();
        return IntStream.range(0, batch.size())
                .mapToObj(i -> new Mixture(
                        Arrays.copyOfRange(outputs, i * Mixture.OUTPUTS, (i + 1) * Mixture.OUTPUTS),
                        attribute,
                        batch.get(i).getIfKnown(row, 0, attribute, panel),
                        batch.get(i).getIfKnown(row, 1, attribute, panel)))
                .toList();
    }

    private List<Tensor> traceContexts(Trace trace) {
        Tensor finished = network.normalise(network.states(trace.input("features"), trace.input("pairs")))
                .reshape(-1, 2, ATTRIBUTES, network.width());
        return List.of(
                network.contexts(finished).select(1, trace.input("row")).reshape(-1, ATTRIBUTES, network.width()));
    }

    private List<Tensor> tracePrediction(Trace trace) {
        Tensor attribute = trace.input("attribute");
        Tensor states =
                network.states(trace.input("features"), trace.input("pairs")).reshape(-1, ATTRIBUTES, network.width());
        Tensor normalised = network.normalise(states);
        Tensor others = normalised.sum(1).unsqueeze(1).minus(normalised.select(1, attribute));
        return List.of(network.predict(
                states.select(1, attribute), trace.input("context").select(1, attribute), others));
    }

    private static Array index(int value) {
        return Array.of(new float[] {value}, 1);
    }
}
