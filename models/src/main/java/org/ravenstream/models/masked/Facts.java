package org.ravenstream.models.masked;

import com.google.common.primitives.ImmutableIntArray;

/**
 * Categories that describe a strand. Each value of each has an embedding of its own, so none has an order.
 *
 * @param narrow those with a few values, which are quickest as one product with a one-hot matrix
 * @param wide those with hundreds, which are looked up
 */
record Facts(Group narrow, Group wide) {
    Facts() {
        this(new Group(), new Group());
    }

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
}
