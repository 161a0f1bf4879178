package org.ravenstream.models.sequence;

import com.google.common.collect.Lists;
import com.google.common.primitives.Floats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.Categorical;
import org.ravenstream.models.family.Completion;
import org.ravenstream.models.family.Draws;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Scalar;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.puzzles.matrix.Matrix;

/** Draws slots one at a time. A cache of keys and values makes each cost one token's pass. */
final class Autoregressive {
    private static final String NAME = "autoregressive";

    /** 0 always takes the likeliest class. */
    private static final Setting<Double> TEMPERATURE = Setting.decimal("temperature", 1, 0, 100);

    /** The paper's text completes at 1, and the code behind its figures greedily. */
    static final Setting<Double> COMPLETION_TEMPERATURE = TEMPERATURE.withDefault(0);

    /** A token's pass is small, so more sequences than whole passes fit at once. */
    private static final int SEQUENCES_PER_PASS = 4;

    private static final int CHANNELS = Vocabulary.CHANNELS;

    private final Vocabulary vocabulary;
    private final Graph start;
    private final Graph extend;

    Autoregressive(Vocabulary vocabulary, SequenceNetwork network) {
        this.vocabulary = vocabulary;
        start = trace -> {
            Scalar known = Scalar.whole(trace.hostScalar("known"));
            Tensor slots = NextSlot.slots(trace.input("cells")).narrow(1, Scalar.of(0), known);
            return vocabulary.logits(network.states(vocabulary.embedFromStart(slots), SequenceNetwork.Cache.START)
                    .last(1));
        };
        extend = trace ->
                vocabulary.logits(network.states(vocabulary.embed(trace.input("slot")), SequenceNetwork.Cache.EXTEND));
    }

    Solver.Generating generating() {
        Matrix blank = Matrix.of(new byte[Matrix.CELLS]);
        return Solver.generating(
                NAME, List.of(TEMPERATURE), draws -> drawAfter(0, draws, Collections.nCopies(draws.count(), blank)));
    }

    Solver.Completing completing() {
        return Solver.completing(
                NAME,
                List.of(COMPLETION_TEMPERATURE, Completion.PARTICLES, Completion.CRITERION),
                (draws, puzzles) -> drawAfter(Matrix.LAST_PANEL * Matrix.SLOTS, draws, puzzles));
    }

    /** Starts the cache on the matrices' first slots, and returns each head's logits for the next. */
    List<Array> start(Draws draws, List<Matrix> matrices, int known) {
        return draws.run(start, Map.of("cells", Array.ofCells(matrices), "known", Array.scalar(known)));
    }

    /** Adds one slot of each matrix to the cache, and returns each head's logits for the next. */
    List<Array> extend(Draws draws, List<byte[]> cells, int slot) {
        Array values = Array.tabulate(
                List.of(cells.size(), 1, CHANNELS), i -> cells.get(i / CHANNELS)[slot * CHANNELS + i % CHANNELS]);
        return draws.run(extend, Map.of("slot", values));
    }

    private List<Matrix> drawAfter(int known, Draws all, List<Matrix> matrices) {
        List<Matrix> drawn = new ArrayList<>();
        for (List<Matrix> part : Lists.partition(
                matrices, SEQUENCES_PER_PASS * all.session().device().passSize())) {
            Draws draws = all.part(drawn.size(), drawn.size() + part.size());
            List<byte[]> cells = part.stream().map(Matrix::toBytes).toList();
            for (int slot = known; slot < NextSlot.SLOTS; slot++) {
                choose(slot == known ? start(draws, part, known) : extend(draws, cells, slot - 1), draws, cells, slot);
            }
            cells.forEach(finished -> drawn.add(Matrix.of(finished)));
        }
        return drawn;
    }

    private void choose(List<Array> logits, Draws draws, List<byte[]> cells, int slot) {
        double temperature = draws.settings().get(TEMPERATURE);
        for (int h = 0; h < logits.size(); h++) {
            Vocabulary.Head head = vocabulary.heads().get(h);
            int classes = head.classes();
            for (int i = 0; i < cells.size(); i++) {
                float[] own = Arrays.copyOfRange(logits.get(h).values(), i * classes, (i + 1) * classes);
                head.write(draw(own, temperature, draws.randoms().get(i)), cells.get(i), slot * CHANNELS);
            }
        }
    }

    static int draw(float[] logits, double temperature, RandomGenerator random) {
        float largest = Floats.max(logits);
        if (!Float.isFinite(largest)) {
            throw new ArithmeticException("a sample's logits turned " + largest);
        }
        if (temperature == 0) {
            return Floats.indexOf(logits, largest);
        }
        return Categorical.ofLogits(logits.length, i -> (logits[i] - largest) / temperature)
                .draw(random);
    }
}
