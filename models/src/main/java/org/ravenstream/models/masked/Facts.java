package org.ravenstream.models.masked;

import com.google.common.primitives.ImmutableIntArray;

/** Categories that describe a strand. Each value of each has an embedding of its own, so none has an order. */
final class Facts {
    /** Facts laid end to end, so that each value of each has its own index. */
    static final class Group {
        private final ImmutableIntArray.Builder indices = ImmutableIntArray.builder(24);
        private int size;

        void add(int value, int range) {
            indices.add(size + value);
            size += range;
        }

        ImmutableIntArray indices() {
            return indices.build();
        }

        int size() {
            return size;
        }
    }

    private final Group narrow = new Group();
    private final Group wide = new Group();

    /** Those with a few values, which are quickest as one product with a one-hot matrix. */
    Group narrow() {
        return narrow;
    }

    /** Those with hundreds, which are looked up. */
    Group wide() {
        return wide;
    }
}
