package org.ravenstream.models.family;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import org.ravenstream.models.tensor.Array;

/** A distribution over the numbers below some size. Drawing throws {@link ArithmeticException} if it holds a NaN. */
public final class Categorical {
    private final double[] cumulative;

    private Categorical(double[] cumulative) {
        this.cumulative = cumulative;
    }

    public static Categorical ofLogits(int size, IntToDoubleFunction logit) {
        double[] sums = new double[size];
        Arrays.setAll(sums, logit);
        double highest = Double.NEGATIVE_INFINITY;
        for (double value : sums) {
            highest = Math.max(highest, value);
        }
        double total = 0;
        for (int i = 0; i < size; i++) {
            total += Math.exp(sums[i] - highest);
            sums[i] = total;
        }
        return new Categorical(sums);
    }

    /** One for each row of an array of weights. */
    public static List<Categorical> ofRows(Array weights) {
        float[] values = weights.values();
        int size = weights.shape().get(1);
        List<Categorical> rows = new ArrayList<>();
        for (int start = 0; start < values.length; start += size) {
            double[] sums = new double[size];
            double total = 0;
            for (int i = 0; i < size; i++) {
                total += values[start + i];
                sums[i] = total;
            }
            rows.add(new Categorical(sums));
        }
        return rows;
    }

    public int draw(RandomGenerator random) {
        double target = random.nextDouble() * cumulative[cumulative.length - 1];
        if (!(target < cumulative[cumulative.length - 1])) {
            throw new ArithmeticException("the network's outputs are not finite");
        }
        int low = 0;
        for (int span = cumulative.length; span > 1; span -= span / 2) {
            low += cumulative[low + span / 2 - 1] <= target ? span / 2 : 0;
        }
        return low;
    }
}
