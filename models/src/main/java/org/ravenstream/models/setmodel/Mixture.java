package org.ravenstream.models.setmodel;

import com.google.common.math.IntMath;
import java.util.random.RandomGenerator;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * The distribution of a token X that the network's outputs describe, given the row's first and second sets P and Q
 * (empty unless they come before X). It mixes four components:
 *
 * <ul>
 *   <li><b>scalar</b>: a softmax over X's scalar, uniform among the sets that have it;
 *   <li><b>bitwise</b>, twice: independent members, each logit raised by a gain chosen by whether P and Q hold it;
 *   <li><b>counted</b>: proportional to exp 2(f[|X∩P|] + g[|X∖P|] + h[|X|]).
 * </ul>
 *
 * <p>This class scores every set, for sampling. {@link MixtureLikelihood} scores one set, differentiably.
 */
final class Mixture {
    static final int COMPONENTS = 4;
    static final int GAINS = 4;
    static final int BITWISE_OUTPUTS = Tokens.MEMBERS + GAINS;
    /** A count of members runs from 0 to 10. */
    static final int COUNTS = Tokens.MEMBERS + 1;

    private static final int SCALAR_AT = COMPONENTS;
    private static final int BITWISE_AT = SCALAR_AT + Tokens.MEMBERS;
    private static final int COUNTED_AT = BITWISE_AT + 2 * BITWISE_OUTPUTS;
    static final int OUTPUTS = COUNTED_AT + 3 * COUNTS;

    private final float[] outputs;
    private final int attribute;
    private final int p;
    private final int q;

    Mixture(float[] outputs, int attribute, int p, int q) {
        this.outputs = outputs;
        this.attribute = attribute;
        this.p = p;
        this.q = q;
    }

    /** Which of the four gains a member takes. */
    static int gainOf(int member, int p, int q) {
        return (p >> member & 1) + 2 * (q >> member & 1);
    }

    /** How many sets of this attribute share one scalar. */
    static int setsWithScalar(int attribute, int scalar) {
        return attribute == Tokens.LAYOUT ? IntMath.binomial(Matrix.SLOTS, scalar) : 1;
    }

    /** The probability of every subset of the attribute's values, indexed by its mask. */
    double[] probabilities() {
        double[] probabilities = new double[1 << Tokens.universe(attribute)];
        double[] weights = softmax(0, COMPONENTS);
        addScalar(probabilities, weights[0]);
        addBitwise(probabilities, weights[1], BITWISE_AT);
        addBitwise(probabilities, weights[2], BITWISE_AT + BITWISE_OUTPUTS);
        addCounted(probabilities, weights[3]);
        return probabilities;
    }

    /** Draws from the sets that can make a panel: those with 1 to {@code mostMembers} members. */
    int draw(int mostMembers, RandomGenerator random) {
        double[] cumulative = probabilities();
        cumulative[0] = 0;
        for (int set = 1; set < cumulative.length; set++) {
            cumulative[set] = cumulative[set - 1] + (Integer.bitCount(set) <= mostMembers ? cumulative[set] : 0);
        }
        double target = random.nextDouble() * cumulative[cumulative.length - 1];
        for (int set = 1; set < cumulative.length; set++) {
            if (cumulative[set] > target) {
                return set;
            }
        }
        throw new ArithmeticException("the network's outputs are not finite");
    }

    private void addScalar(double[] probabilities, double weight) {
        double[] shares = softmax(SCALAR_AT, Tokens.MEMBERS);
        for (int scalar = 0; scalar < shares.length; scalar++) {
            shares[scalar] *= weight / setsWithScalar(attribute, scalar);
        }
        for (int set = 0; set < probabilities.length; set++) {
            int scalar = Tokens.scalar(attribute, set);
            probabilities[set] += scalar == Tokens.NO_SCALAR ? 0 : shares[scalar];
        }
    }

    private void addBitwise(double[] probabilities, double weight, int at) {
        double[] products = new double[1 << Tokens.MEMBERS];
        products[0] = weight;
        for (int member = 0; member < Tokens.MEMBERS; member++) {
            double logit = outputs[at + member] + 2.0 * outputs[at + Tokens.MEMBERS + gainOf(member, p, q)];
            double present = 1 / (1 + Math.exp(-logit));
            double absent = 1 / (1 + Math.exp(logit));
            for (int set = 0; set < 1 << member; set++) {
                products[set + (1 << member)] = products[set] * present;
                products[set] *= absent;
            }
        }
        for (int set = 0; set < probabilities.length; set++) {
            probabilities[set] += products[set];
        }
    }

    private void addCounted(double[] probabilities, double weight) {
        int inP = Integer.bitCount(p);
        int outsideP = Tokens.universe(attribute) - inP;
        double[][] scores = new double[inP + 1][outsideP + 1];
        double highest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i <= inP; i++) {
            for (int j = 0; j <= outsideP; j++) {
                scores[i][j] = 2.0
                        * (outputs[COUNTED_AT + i]
                                + outputs[COUNTED_AT + COUNTS + j]
                                + outputs[COUNTED_AT + 2 * COUNTS + i + j]);
                highest = Math.max(highest, scores[i][j]);
            }
        }
        double total = 0;
        for (int i = 0; i <= inP; i++) {
            for (int j = 0; j <= outsideP; j++) {
                scores[i][j] = Math.exp(scores[i][j] - highest);
                total += scores[i][j] * IntMath.binomial(inP, i) * IntMath.binomial(outsideP, j);
            }
        }
        double scale = weight / total;
        for (int set = 0; set < probabilities.length; set++) {
            probabilities[set] += scale * scores[Integer.bitCount(set & p)][Integer.bitCount(set & ~p)];
        }
    }

    private double[] softmax(int at, int count) {
        double highest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            highest = Math.max(highest, outputs[at + i]);
        }
        double[] shares = new double[count];
        double total = 0;
        for (int i = 0; i < count; i++) {
            shares[i] = Math.exp(outputs[at + i] - highest);
            total += shares[i];
        }
        for (int i = 0; i < count; i++) {
            shares[i] /= total;
        }
        return shares;
    }
}
