package org.ravenstream.models.setmodel;

import com.google.common.math.IntMath;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.Attributes;

/** Sets that the background network cannot tell apart, given the set of the row's first panel. */
sealed interface SetClass {
    /** Each single value, and then each pair of counts by their sum. */
    List<SetClass> ALL = all();

    int size();

    /** How many sets of this class there are, among so many values of which the first set holds {@code inFirst}. */
    int count(int universe, int inFirst);

    int draw(int everything, int first, RandomGenerator random);

    /** The place in {@link #ALL} of a set that is not empty. */
    static int indexOf(int set, int first) {
        int size = Integer.bitCount(set);
        return size == 1
                ? Integer.numberOfTrailingZeros(set)
                : Attributes.MEMBERS + size * (size + 1) / 2 - 3 + Integer.bitCount(set & first);
    }

    private static List<SetClass> all() {
        List<SetClass> all = new ArrayList<>();
        for (int value = 0; value < Attributes.MEMBERS; value++) {
            all.add(new Single(value));
        }
        for (int size = 2; size < Attributes.MEMBERS; size++) {
            for (int shared = 0; shared <= size; shared++) {
                all.add(new Several(size, shared));
            }
        }
        return List.copyOf(all);
    }

    record Single(int value) implements SetClass {
        @Override
        public int size() {
            return 1;
        }

        @Override
        public int count(int universe, int inFirst) {
            return value < universe ? 1 : 0;
        }

        @Override
        public int draw(int everything, int first, RandomGenerator random) {
            return 1 << value;
        }
    }

    /** The sets of one size that share so many members with the first. */
    record Several(int size, int shared) implements SetClass {
        @Override
        public int count(int universe, int inFirst) {
            return shared <= inFirst && size - shared <= universe - inFirst
                    ? IntMath.binomial(inFirst, shared) * IntMath.binomial(universe - inFirst, size - shared)
                    : 0;
        }

        @Override
        public int draw(int everything, int first, RandomGenerator random) {
            return Attributes.subset(first, shared, random)
                    | Attributes.subset(everything & ~first, size - shared, random);
        }
    }
}
