package org.ravenstream.models.setmodel;

import com.google.common.math.IntMath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/** The log-probability that a {@link Mixture} gives each of a batch's true tokens. */
final class MixtureLikelihood {
    private static final int MEMBERS = Tokens.MEMBERS;
    private static final int COUNTS = Mixture.COUNTS;
    /** Stands for the logarithm of zero, whose gradient would not be finite. */
    private static final float IMPOSSIBLE = -1e4f;

    private final int tokens;
    private final float[] scalars;
    private final float[] scalarOffsets;
    private final float[] signs;
    private final float[] gains;
    private final float[] counts;
    private final float[] normalisers;
    private int added;

    MixtureLikelihood(int tokens) {
        this.tokens = tokens;
        scalars = new float[tokens];
        scalarOffsets = new float[tokens];
        signs = new float[tokens * MEMBERS];
        gains = new float[tokens * MEMBERS];
        counts = new float[tokens * 3];
        normalisers = new float[tokens];
    }

    /** Describes the next true token x. */
    void add(int attribute, int x, int p, int q) {
        int scalar = Tokens.scalar(attribute, x);
        scalars[added] = Math.max(scalar, 0);
        scalarOffsets[added] =
                scalar == Tokens.NO_SCALAR ? IMPOSSIBLE : (float) -Math.log(Mixture.setsWithScalar(attribute, scalar));
        for (int member = 0; member < MEMBERS; member++) {
            signs[added * MEMBERS + member] = 2 * (x >> member & 1) - 1;
            gains[added * MEMBERS + member] = Mixture.gainOf(member, p, q);
        }
        counts[3 * added] = Integer.bitCount(x & p);
        counts[3 * added + 1] = COUNTS + Integer.bitCount(x & ~p);
        counts[3 * added + 2] = 2 * COUNTS + Integer.bitCount(x);
        normalisers[added] = attribute * COUNTS + Integer.bitCount(p);
        added++;
    }

    Map<String, Array> inputs() {
        return Map.of(
                "scalars", Array.of(scalars, tokens, 1),
                "scalarOffsets", Array.of(scalarOffsets, tokens, 1),
                "signs", Array.of(signs, tokens, 1, MEMBERS),
                "gains", Array.of(gains, tokens, 1, MEMBERS),
                "counts", Array.of(counts, tokens, 3),
                "normalisers", Array.of(normalisers, tokens));
    }

    /** Scores the tokens of {@link #inputs} under outputs of the shape (token, output). */
    static Tensor logProbabilities(Tensor outputs) {
        List<Tensor> parts = outputs.split(Mixture.COMPONENTS, MEMBERS, 2 * Mixture.BITWISE_OUTPUTS, 3 * COUNTS);
        Tensor components = Tensor.concat(-1, scalar(parts.get(1)), bitwise(parts.get(2)), counted(parts.get(3)));
        return parts.get(0).logSoftmax().plus(components).logSumExp();
    }

    private static Tensor scalar(Tensor outputs) {
        Trace trace = outputs.trace();
        return outputs.logSoftmax().gather(1, trace.input("scalars")).plus(trace.input("scalarOffsets"));
    }

    private static Tensor bitwise(Tensor outputs) {
        Trace trace = outputs.trace();
        List<Tensor> ownAndGains =
                outputs.reshape(-1, 2, Mixture.BITWISE_OUTPUTS).split(MEMBERS, Mixture.GAINS);
        Tensor gain = ownAndGains.get(1).times(2).gather(2, trace.input("gains").expand(-1, 2, -1));
        return ownAndGains
                .get(0)
                .plus(gain)
                .times(trace.input("signs"))
                .logSigmoid()
                .sum(-1);
    }

    /** Sets with the same counts inside and outside P score alike, so the normaliser sums over pairs of counts. */
    private static Tensor counted(Tensor outputs) {
        Trace trace = outputs.trace();
        List<int[]> pairs = countPairs();
        Array outputsOfPair = Array.tabulate(List.of(pairs.size(), 3 * COUNTS), at -> {
            int[] pair = pairs.get(at / (3 * COUNTS));
            int output = at % (3 * COUNTS);
            return output == pair[0] || output == COUNTS + pair[1] || output == 2 * COUNTS + pair[0] + pair[1] ? 2 : 0;
        });
        Array logSetsOfPair = Array.tabulate(List.of(Tokens.ATTRIBUTES * COUNTS, pairs.size()), at -> {
            int[] pair = pairs.get(at % pairs.size());
            int inP = at / pairs.size() % COUNTS;
            int outsideP = Tokens.universe(at / pairs.size() / COUNTS) - inP;
            return pair[0] > inP || pair[1] > outsideP
                    ? IMPOSSIBLE
                    : Math.log(IntMath.binomial(inP, pair[0]) * IntMath.binomial(outsideP, pair[1]));
        });
        Tensor normaliser = outputs.linear(trace.constant(outputsOfPair))
                .plus(trace.constant(logSetsOfPair).lookUp(trace.input("normalisers")))
                .logSumExp();
        Tensor score = outputs.gather(1, trace.input("counts")).sum(-1).times(2);
        return score.minus(normaliser).unsqueeze(1);
    }

    private static List<int[]> countPairs() {
        List<int[]> pairs = new ArrayList<>();
        for (int inside = 0; inside <= MEMBERS; inside++) {
            for (int outside = 0; inside + outside <= MEMBERS; outside++) {
                pairs.add(new int[] {inside, outside});
            }
        }
        return pairs;
    }
}
