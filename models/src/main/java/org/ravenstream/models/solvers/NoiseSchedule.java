package org.ravenstream.models.solvers;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The linear schedule of Ho et al. (2020), in double precision. */
public final class NoiseSchedule {
    public static final int TIMESTEPS = 1000;

    private static final double[] ALPHA_BAR = cumulativeAlphas();
    private static final double[] LOG_SIGMA = IntStream.range(0, TIMESTEPS)
            .mapToDouble(t -> Math.log(level(t).sigma()))
            .toArray();

    private NoiseSchedule() {}

    public static double beta(int t) {
        return 1e-4 + (0.02 - 1e-4) * t / (TIMESTEPS - 1);
    }

    /** ᾱ, the share of the signal's variance that is left at t. It is 1 before the first timestep. */
    public static double alphaBar(int t) {
        return t < 0 ? 1 : ALPHA_BAR[t];
    }

    /** β̃, the variance of the true reverse step. It would be 0 at the first timestep, which takes the second's. */
    public static double posteriorVariance(int t) {
        return t == 0 ? posteriorVariance(1) : beta(t) * (1 - alphaBar(t - 1)) / (1 - alphaBar(t));
    }

    public static Level level(int t) {
        return new Level(Math.sqrt(alphaBar(t)), Math.sqrt(1 - alphaBar(t)));
    }

    /** The timestep with this level's ratio of noise to signal: fractional between two, and held at the ends. */
    public static double timestepOf(Level level) {
        double logSigma = Math.log(level.sigma());
        int found = Arrays.binarySearch(LOG_SIGMA, logSigma);
        if (found >= 0) {
            return found;
        }
        int above = Ints.constrainToRange(-found - 1, 1, TIMESTEPS - 1);
        double t = above - (LOG_SIGMA[above] - logSigma) / (LOG_SIGMA[above] - LOG_SIGMA[above - 1]);
        return Doubles.constrainToRange(t, 0, TIMESTEPS - 1);
    }

    /** The levels of the kept timesteps, numbered from the cleanest, and listed from the noisiest to the data. */
    static List<Level> keeping(int count, IntUnaryOperator timestep) {
        return IntStream.iterate(count - 1, k -> k >= -1, k -> k - 1)
                .mapToObj(k -> k < 0 ? Level.CLEAN : level(timestep.applyAsInt(k)))
                .toList();
    }

    private static double[] cumulativeAlphas() {
        double[] products = new double[TIMESTEPS];
        double product = 1;
        for (int t = 0; t < TIMESTEPS; t++) {
            product *= 1 - beta(t);
            products[t] = product;
        }
        return products;
    }
}
