package org.ravenstream.models.setmodel;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ravenstream.models.family.Attributes;
import org.ravenstream.models.family.Categorical;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * Experts on rows with one value in each panel. Each is a free table, with a weight w for every triple of values.
 *
 * <pre>p(a, b, c) = w(a, b, c) / Z, where Z sums w over the triples that the lead can have.</pre>
 */
record ValueExperts(int count, Parameter triples) implements Experts {
    private static final List<Lead> FITTING = List.of(Lead.NUMBER, Lead.SHAPE, Lead.SIZE, Lead.COLOUR);
    private static final int VALUES = Attributes.MEMBERS;
    private static final int PAIRS = VALUES * VALUES;
    private static final int TRIPLES = PAIRS * VALUES;
    private static final int SEVERAL = -1;

    ValueExperts(Parameters parameters, int count) {
        this(count, parameters.add("experts.triples", Initialiser.normal(0.5), TRIPLES, count));
    }

    @Override
    public List<Lead> leads() {
        return FITTING;
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(triples);
    }

    @Override
    public Map<String, Array> inputs(List<Tokens> batch) {
        int groups = batch.size() * LEADS;
        float[] shown = new float[groups * Matrix.ROWS];
        float[] whole = new float[shown.length];
        float[] begun = new float[groups];
        float[] lastPairs = new float[groups];
        float[] misfits = new float[groups];
        for (int at = 0; at < shown.length; at++) {
            int group = at % groups;
            int row = at / groups;
            Tokens tokens = batch.get(group / LEADS);
            Lead lead = FITTING.get(group % LEADS);
            if (tokens.size(row, 0, lead.attribute()) == 0 || tokens.size(row, 1, lead.attribute()) == 0) {
                continue;
            }
            boolean isWhole = tokens.size(row, 2, lead.attribute()) > 0;
            int pair = pair(lead, tokens, row);
            int third = isWhole ? read(lead, tokens, row, 2) : 0;
            if (pair == SEVERAL || third == SEVERAL) {
                misfits[group] = IMPOSSIBLE;
            } else if (isWhole) {
                shown[at] = pair * VALUES + third;
                whole[at] = 1;
            } else if (row == Matrix.ROWS - 1) {
                lastPairs[group] = group % LEADS * PAIRS + pair;
                begun[group] = 1;
            }
        }
        return Map.of(
                "triples", Array.of(shown, Matrix.ROWS, batch.size(), LEADS),
                "wholeRows", Array.of(whole, Matrix.ROWS, batch.size(), LEADS, 1),
                "lastPairs", Array.of(lastPairs, batch.size(), LEADS),
                "begunRows", Array.of(begun, batch.size(), LEADS, 1),
                "misfits", Array.of(misfits, batch.size(), LEADS, 1));
    }

    @Override
    public Tensor logLikelihoods(Trace trace) {
        Tensor logWeights = logWeights(trace);
        Tensor whole = trace.input("wholeRows");
        return logWeights
                .lookUp(trace.input("triples"))
                .times(whole)
                .sum(0)
                .minus(whole.sum(0).times(logTotals(logWeights)))
                .plus(trace.input("misfits"));
    }

    @Override
    public Tensor logLikelihoodsOfPuzzles(Trace trace) {
        Tensor logWeights = logWeights(trace);
        Tensor ofPairs = fittingTriples(trace)
                .reshape(LEADS, PAIRS, 1, VALUES)
                .matmul(logWeights.exp().reshape(PAIRS, VALUES, count)) // (lead, pair, 1, expert)
                .plus(Float.MIN_NORMAL)
                .log()
                .reshape(LEADS * PAIRS, count); // (lead·pair, expert)
        return logLikelihoods(trace)
                .plusProduct(
                        trace.input("begunRows"),
                        ofPairs.lookUp(trace.input("lastPairs")).minus(logTotals(logWeights)));
    }

    /** As (triple, expert), with each expert's largest at 0. */
    private Tensor logWeights(Trace trace) {
        Tensor logits = triples.in(trace);
        return logits.minus(logits.detach().max(0));
    }

    /** As (lead, expert). */
    private static Tensor logTotals(Tensor logWeights) {
        return fittingTriples(logWeights.trace())
                .matmul(logWeights.exp())
                .plus(Float.MIN_NORMAL)
                .log();
    }

    private static Tensor fittingTriples(Trace trace) {
        return trace.constant(Array.tabulate(
                List.of(LEADS, TRIPLES), at -> fits(FITTING.get(at / TRIPLES), at % TRIPLES) ? 1 : 0));
    }

    @Override
    public Drawer drawer(Session session) {
        float[] logits = session.get(triples.name()).values();
        Map<List<Integer>, Categorical> wholeRows = new HashMap<>();
        return (lead, expert, tokens, row, random) -> {
            if (tokens.get(row, 0, lead.attribute()) != Tokens.UNKNOWN) {
                int start = pair(lead, tokens, row) * VALUES;
                Categorical thirds = Categorical.ofLogits(
                        VALUES,
                        value ->
                                has(lead, value) ? logits[(start + value) * count + expert] : Double.NEGATIVE_INFINITY);
                write(lead, tokens, row, 2, thirds.draw(random));
                return;
            }
            int triple = wholeRows
                    .computeIfAbsent(
                            List.of(FITTING.indexOf(lead), expert),
                            unused -> Categorical.ofLogits(
                                    TRIPLES,
                                    at -> fits(lead, at) ? logits[at * count + expert] : Double.NEGATIVE_INFINITY))
                    .draw(random);
            write(lead, tokens, row, 0, triple / PAIRS);
            write(lead, tokens, row, 1, triple / VALUES % VALUES);
            write(lead, tokens, row, 2, triple % VALUES);
        };
    }

    private static int pair(Lead lead, Tokens tokens, int row) {
        int first = read(lead, tokens, row, 0);
        int second = read(lead, tokens, row, 1);
        return first == SEVERAL || second == SEVERAL ? SEVERAL : first * VALUES + second;
    }

    private static boolean fits(Lead lead, int triple) {
        return has(lead, triple / PAIRS) && has(lead, triple / VALUES % VALUES) && has(lead, triple % VALUES);
    }

    private static boolean has(Lead lead, int value) {
        return lead == Lead.NUMBER ? value > 0 : value < Attributes.universe(lead.attribute());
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
