package org.ravenstream.models.training;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.Objective;
import org.ravenstream.puzzles.Seeds;

/** Chooses each step's items as a pure function of the seed and the step, so that resuming needs no state. */
final class Batches {
    private final int items;
    private final Objective.Order order;
    private final int size;
    private final long seed;
    private long epoch = -1;
    private int[] epochOrder = new int[0];

    Batches(int items, Objective.Order order, int size, long seed) {
        this.items = items;
        this.order = order;
        this.size = size;
        this.seed = seed;
    }

    /** The indices of a step's items. */
    List<Integer> at(long step) {
        RandomGenerator random = Seeds.random(seed, step);
        List<Integer> batch = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            batch.add(
                    switch (order) {
                        case WITH_REPLACEMENT -> random.nextInt(items);
                        case RESHUFFLED_EPOCHS -> indexAt((step - 1) * size + i);
                    });
        }
        return batch;
    }

    private int indexAt(long position) {
        if (position / items != epoch) {
            epoch = position / items;
            epochOrder = Seeds.permutation(items, Seeds.random(seed, epoch));
        }
        return epochOrder[(int) (position % items)];
    }
}
