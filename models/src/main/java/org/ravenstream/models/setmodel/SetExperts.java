package org.ravenstream.models.setmodel;

import com.google.common.math.IntMath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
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
 * Experts on rows of sets. Two sets divide the values into four regions: in neither, in the first alone, in the second
 * alone, and in both. An expert has a weight w for every way to size those regions, and for each region R a probability
 * q_R that the third set takes a value from it. So a row of the sets A, B and C has the probability
 *
 * <pre>p(A, B, C) = w(|A ∖ B|, |B ∖ A|, |A ∩ B|) / Z · Π q_R^|R ∩ C| · (1 − q_R)^|R ∖ C|, over the regions R,</pre>
 *
 * where Z sums w over every pair of the lead's sets.
 */
record SetExperts(int count, Parameter overlaps, Parameter odds) implements Experts {
    private static final List<Lead> FITTING = List.of(Lead.SHAPE, Lead.SIZE, Lead.COLOUR, Lead.POSITION);
    private static final int REGIONS = 4;

    private record RegionSizes(int firstAlone, int secondAlone, int both) {
        static final List<RegionSizes> ALL = all();

        private static List<RegionSizes> all() {
            List<RegionSizes> all = new ArrayList<>();
            for (int first = 0; first < Attributes.SIZES; first++) {
                for (int second = 0; first + second < Attributes.SIZES; second++) {
                    for (int both = 0; first + second + both < Attributes.SIZES; both++) {
                        if (fitsAPanel(first + both) && fitsAPanel(second + both)) {
                            all.add(new RegionSizes(first, second, both));
                        }
                    }
                }
            }
            return List.copyOf(all);
        }

        /** How many pairs of a lead's sets overlap like this. */
        int pairs(Lead lead) {
            int values = Attributes.universe(lead.attribute());
            int either = firstAlone + secondAlone + both;
            return either > values
                    ? 0
                    : IntMath.binomial(values, either)
                            * IntMath.binomial(either, both)
                            * IntMath.binomial(either - both, firstAlone);
        }
    }

    /** The place in {@link RegionSizes#ALL}, by the three sizes. */
    private static final int[][][] PLACES = places();

    SetExperts(Parameters parameters, int count) {
        this(
                count,
                parameters.add("experts.overlaps", Initialiser.normal(0.1), count, RegionSizes.ALL.size()),
                parameters.add("experts.odds", Initialiser.normal(1), REGIONS, count));
    }

    @Override
    public List<Lead> leads() {
        return FITTING;
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(overlaps, odds);
    }

    @Override
    public Map<String, Array> inputs(List<Tokens> batch) {
        int groups = batch.size() * LEADS;
        float[] shown = new float[groups * Matrix.ROWS];
        float[] counted = new float[groups * Matrix.ROWS];
        float[] takenAndLeft = new float[groups * 2 * REGIONS];
        for (int at = 0; at < shown.length; at++) {
            int group = at % groups;
            int row = at / groups;
            Tokens tokens = batch.get(group / LEADS);
            int attribute = FITTING.get(group % LEADS).attribute();
            if (tokens.size(row, 0, attribute) == 0 || tokens.size(row, 1, attribute) == 0) {
                continue;
            }
            int[] regions = regions(tokens, row, attribute);
            shown[at] =
                    PLACES[Integer.bitCount(regions[1])][Integer.bitCount(regions[2])][Integer.bitCount(regions[3])];
            counted[at] = 1;
            int third = tokens.get(row, 2, attribute);
            for (int region = 0; region < REGIONS && third != Tokens.UNKNOWN; region++) {
                takenAndLeft[2 * REGIONS * group + region] += Integer.bitCount(regions[region] & third);
                takenAndLeft[2 * REGIONS * group + REGIONS + region] += Integer.bitCount(regions[region] & ~third);
            }
        }
        return Map.of(
                "overlaps", Array.of(shown, Matrix.ROWS, batch.size(), LEADS),
                "setRows", Array.of(counted, Matrix.ROWS, batch.size(), LEADS, 1),
                "takenAndLeft", Array.of(takenAndLeft, batch.size(), LEADS, 2 * REGIONS));
    }

    /** Training does not excuse an expert for thirds that cannot make a panel; drawing leaves them out. */
    @Override
    public Tensor logLikelihoods(Trace trace) {
        Tensor logW = overlaps.in(trace).logSoftmax().transpose(); // (overlap, expert)
        Tensor z = trace.constant(pairsByOverlap()).matmul(logW.exp()).plus(Float.MIN_NORMAL); // (lead, expert)
        Tensor counted = trace.input("setRows"); // (row, matrix, lead, 1)
        Tensor ofPairs = logW.contiguous()
                .lookUp(trace.input("overlaps"))
                .times(counted)
                .sum(0)
                .minus(counted.sum(0).times(z.log()));
        Tensor logOdds = odds.in(trace);
        Tensor logQ = Tensor.concat(0, logOdds, logOdds.negate()).logSigmoid(); // (region taken or left, expert)
        return ofPairs.plus(trace.input("takenAndLeft").matmul(logQ));
    }

    /** How many pairs of sets overlap in each way, as (lead, overlap). */
    private static Array pairsByOverlap() {
        int kinds = RegionSizes.ALL.size();
        return Array.tabulate(
                List.of(LEADS, kinds), at -> RegionSizes.ALL.get(at % kinds).pairs(FITTING.get(at / kinds)));
    }

    /** The inputs count nothing as taken or left by an unknown panel. */
    @Override
    public Tensor logLikelihoodsOfPuzzles(Trace trace) {
        return logLikelihoods(trace);
    }

    @Override
    public Drawer drawer(Session session) {
        float[] logits = session.get(overlaps.name()).values();
        float[] logOdds = session.get(odds.name()).values();
        int kinds = RegionSizes.ALL.size();
        Map<List<Integer>, Categorical> starts = new HashMap<>();
        return (lead, expert, tokens, row, random) -> {
            int attribute = lead.attribute();
            if (tokens.get(row, 0, attribute) == Tokens.UNKNOWN) {
                Categorical start = starts.computeIfAbsent(
                        List.of(attribute, expert),
                        unused -> Categorical.ofLogits(
                                kinds,
                                at -> logits[expert * kinds + at]
                                        + Math.log(RegionSizes.ALL.get(at).pairs(lead))));
                drawStart(RegionSizes.ALL.get(start.draw(random)), tokens, row, attribute, random);
            }
            double[] own = new double[REGIONS];
            Arrays.setAll(own, region -> logOdds[region * count + expert]);
            tokens.set(row, 2, attribute, drawThird(regions(tokens, row, attribute), own, random));
        };
    }

    private static void drawStart(RegionSizes overlap, Tokens tokens, int row, int attribute, RandomGenerator random) {
        int everything = Attributes.everything(attribute);
        int both = Attributes.subset(everything, overlap.both(), random);
        int first = both | Attributes.subset(everything & ~both, overlap.firstAlone(), random);
        tokens.set(row, 0, attribute, first);
        tokens.set(row, 1, attribute, both | Attributes.subset(everything & ~first, overlap.secondAlone(), random));
    }

    /** Draws how many values to take from each region, among the totals that fit a panel, and then which. */
    private static int drawThird(int[] regions, double[] logOdds, RandomGenerator random) {
        int ways = 1;
        for (int region : regions) {
            ways *= Integer.bitCount(region) + 1;
        }
        int way = Categorical.ofLogits(ways, candidate -> logWeight(candidate, regions, logOdds))
                .draw(random);
        int third = 0;
        for (int region : regions) {
            int choices = Integer.bitCount(region) + 1;
            third |= Attributes.subset(region, way % choices, random);
            way /= choices;
        }
        return third;
    }

    /** A way is a number whose digits say how many values each region gives. */
    private static double logWeight(int way, int[] regions, double[] logOdds) {
        double logOddsOfOne = 0;
        int sets = 1;
        int size = 0;
        for (int region = 0, rest = way; region < REGIONS; region++) {
            int values = Integer.bitCount(regions[region]);
            int taken = rest % (values + 1);
            rest /= values + 1;
            logOddsOfOne += taken * logOdds[region];
            sets *= IntMath.binomial(values, taken);
            size += taken;
        }
        return fitsAPanel(size) ? logOddsOfOne + Math.log(sets) : Double.NEGATIVE_INFINITY;
    }

    private static int[] regions(Tokens tokens, int row, int attribute) {
        int first = tokens.get(row, 0, attribute);
        int second = tokens.get(row, 1, attribute);
        return new int[] {
            Attributes.everything(attribute) & ~first & ~second, first & ~second, second & ~first, first & second
        };
    }

    private static boolean fitsAPanel(int size) {
        return size >= 1 && size <= Matrix.SLOTS;
    }

    private static int[][][] places() {
        int[][][] places = new int[Attributes.SIZES][Attributes.SIZES][Attributes.SIZES];
        for (int i = 0; i < RegionSizes.ALL.size(); i++) {
            RegionSizes overlap = RegionSizes.ALL.get(i);
            places[overlap.firstAlone()][overlap.secondAlone()][overlap.both()] = i;
        }
        return places;
    }
}
