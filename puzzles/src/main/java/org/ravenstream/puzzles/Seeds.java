package org.ravenstream.puzzles;

import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Derives independent random streams from coordinates, so that no result depends on order or threading. */
public final class Seeds {
    private Seeds() {}

    public static long mix(long... coordinates) {
        long hash = 0;
        for (long coordinate : coordinates) {
            hash = fold(hash, coordinate);
        }
        return hash;
    }

    /** Absorbs one more value into a 64-bit hash. */
    public static long fold(long hash, long value) {
        return new SplittableRandom(hash ^ value).nextLong();
    }

    public static RandomGenerator random(long... coordinates) {
        return new SplittableRandom(mix(coordinates));
    }

    public static <T> T anyOf(List<T> items, RandomGenerator random) {
        return items.get(random.nextInt(items.size()));
    }

    /** The numbers below {@code size}, shuffled. */
    public static int[] permutation(int size, RandomGenerator random) {
        int[] order = new int[size];
        for (int i = 0; i < size; i++) {
            int j = random.nextInt(i + 1);
            order[i] = order[j];
            order[j] = i;
        }
        return order;
    }
}
