package org.ravenstream.models.setmodel;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ravenstream.models.family.Categorical;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.matrix.Matrix;

/** Experts on rows with one value in each panel. Each is a free table, with a weight for every triple of values. */
final class ValueExperts implements Experts {
    private static final List<Lead> FITTING = List.of(Lead.NUMBER, Lead.SHAPE, Lead.SIZE, Lead.COLOUR);
    private static final int VALUES = Tokens.MEMBERS;
    private static final int PAIRS = VALUES * VALUES;
    private static final int TRIPLES = PAIRS * VALUES;
    private static final int SEVERAL = -1;

    // What a row can show: a triple, a pair under a lead, several values in a panel, or too little to count.
    private static final int PAIRS_AT = TRIPLES;
    private static final int NOT_SINGLE = PAIRS_AT + PAIRS * LEADS;
    private static final int LEFT_OUT = NOT_SINGLE + 1;

    private final int count;
    private final Parameter triples;

    ValueExperts(Parameters parameters, int count) {
        this.count = count;
        triples = parameters.add("experts.triples", Initialiser.normal(0.5), count, TRIPLES);
    }

    @Override
    public List<Lead> leads() {
        return FITTING;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(triples);
    }

    @Override
    public Map<String, Array> inputs(List<Tokens> batch) {
        float[] shown = new float[batch.size() * LEADS * Matrix.ROWS];
        float[] counted = new float[batch.size() * LEADS];
        for (int at = 0; at < shown.length; at++) {
            int group = at / Matrix.ROWS;
            int entry = entry(batch.get(group / LEADS), at % Matrix.ROWS, group % LEADS);
            shown[at] = entry;
            counted[group] += entry == LEFT_OUT ? 0 : 1;
        }
        return Map.of(
                "valueEntries", Array.of(shown, batch.size(), LEADS, Matrix.ROWS),
                "valueRows", Array.of(counted, batch.size(), LEADS, 1));
    }

    @Override
    public Tensor logLikelihoods(Trace trace) {
        Tensor logWeights = triples.in(trace).logSoftmax();
        Tensor pairs = logWeights
                .exp()
                .reshape(count, PAIRS, VALUES)
                .matmul(trace.constant(Array.tabulate(
                        List.of(VALUES, LEADS), at -> has(FITTING.get(at % LEADS), at / LEADS) ? 1 : 0)))
                .plus(Float.MIN_NORMAL);
        Tensor totals = pairs.times(trace.constant(Array.tabulate(List.of(PAIRS, LEADS), at -> {
                    Lead lead = FITTING.get(at % LEADS);
                    return has(lead, at / LEADS / VALUES) && has(lead, at / LEADS % VALUES) ? 1 : 0;
                })))
                .sum(1);
        Tensor fixed = trace.constant(Array.of(new float[] {IMPOSSIBLE, 0}, 2, 1));
        Tensor entries = Tensor.concat(
                0, logWeights.transpose(), pairs.log().reshape(count, -1).transpose(), fixed.expand(2, count));
        return entries.lookUp(trace.input("valueEntries"))
                .sum(2)
                .minus(trace.input("valueRows").times(totals.log().transpose()));
    }

    @Override
    public Drawer drawer(Session session) {
        float[] logits = session.get(triples.name()).values();
        Map<List<Integer>, Categorical> wholeRows = new HashMap<>();
        return (lead, expert, tokens, row, random) -> {
            if (tokens.get(row, 0, lead.attribute()) != Tokens.UNKNOWN) {
                int start = expert * TRIPLES + pair(lead, tokens, row) * VALUES;
                Categorical thirds = Categorical.ofLogits(
                        VALUES, value -> has(lead, value) ? logits[start + value] : Double.NEGATIVE_INFINITY);
                write(lead, tokens, row, 2, thirds.draw(random));
                return;
            }
            int triple = wholeRows
                    .computeIfAbsent(
                            List.of(FITTING.indexOf(lead), expert),
                            unused -> Categorical.ofLogits(
                                    TRIPLES,
                                    at -> IntStream.of(at / PAIRS, at / VALUES % VALUES, at % VALUES)
                                                    .allMatch(value -> has(lead, value))
                                            ? logits[expert * TRIPLES + at]
                                            : Double.NEGATIVE_INFINITY))
                    .draw(random);
            write(lead, tokens, row, 0, triple / PAIRS);
            write(lead, tokens, row, 1, triple / VALUES % VALUES);
            write(lead, tokens, row, 2, triple % VALUES);
        };
    }

    private static int entry(Tokens tokens, int row, int leadIndex) {
        Lead lead = FITTING.get(leadIndex);
        if (tokens.size(row, 0, lead.attribute()) == 0 || tokens.size(row, 1, lead.attribute()) == 0) {
            return LEFT_OUT;
        }
        int pair = pair(lead, tokens, row);
        if (pair == SEVERAL) {
            return NOT_SINGLE;
        }
        if (tokens.size(row, 2, lead.attribute()) == 0) {
            return PAIRS_AT + pair * LEADS + leadIndex;
        }
        int third = read(lead, tokens, row, 2);
        return third == SEVERAL ? NOT_SINGLE : pair * VALUES + third;
    }

    private static int pair(Lead lead, Tokens tokens, int row) {
        int first = read(lead, tokens, row, 0);
        int second = read(lead, tokens, row, 1);
        return first == SEVERAL || second == SEVERAL ? SEVERAL : first * VALUES + second;
    }

    private static boolean has(Lead lead, int value) {
        return lead == Lead.NUMBER ? value > 0 : value < Tokens.universe(lead.attribute());
    }

    private static int read(Lead lead, Tokens tokens, int row, int panel) {
        int set = tokens.get(row, panel, lead.attribute());
        if (lead == Lead.NUMBER) {
            return Integer.bitCount(set);
        }
        return Integer.bitCount(set) == 1 ? Integer.numberOfTrailingZeros(set) : SEVERAL;
    }

    /** A number of objects takes the first slots, until the background network places them. */
    private static void write(Lead lead, Tokens tokens, int row, int panel, int value) {
        tokens.set(row, panel, lead.attribute(), lead == Lead.NUMBER ? (1 << value) - 1 : 1 << value);
    }
}
