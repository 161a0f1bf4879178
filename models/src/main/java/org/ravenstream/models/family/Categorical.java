package org.ravenstream.models.family;

import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import org.ravenstream.models.tensor.Array;

/** A distribution over the numbers below some size. Drawing throws {@link ArithmeticException} if it holds a NaN. */
public final class Categorical {
    private final double[] cumulative;

    /** Sums the weights in place. */
    private Categorical(double[] weights) {
        for (int i = 1; i < weights.length; i++) {
            weights[i] += weights[i - 1];
        }
        cumulative = weights;
    }

    public static Categorical ofLogits(int size, IntToDoubleFunction logit) {
        double[] weights = new double[size];
        Arrays.setAll(weights, logit);
        double highest = Doubles.max(weights);
        for (int i = 0; i < size; i++) {
            weights[i] = Math.exp(weights[i] - highest);
        }
        return new Categorical(weights);
    }

    /** One for each row of an array of weights. */
    public static List<Categorical> ofRows(Array weights) {
        float[] values = weights.values();
        int size = weights.shape().get(1);
        List<Categorical> rows = new ArrayList<>();
        for (int start = 0; start < values.length; start += size) {
            double[] row = new double[size];
            for (int i = 0; i < size; i++) {
                row[i] = values[start + i];
            }
            rows.add(new Categorical(row));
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
