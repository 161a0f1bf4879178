package org.ravenstream.models.training;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.Objective;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.matrix.Matrix;

/** Chooses each step's matrices as a pure function of the seed and the step, so that resuming needs no state. */
final class Batches {
    private final List<Matrix> data;
    private final Objective.Order order;
    private final int size;
    private final long seed;
    private long epoch = -1;
    private int[] epochOrder = new int[0];

    Batches(List<Matrix> data, Objective.Order order, int size, long seed) {
        this.data = data;
        this.order = order;
        this.size = size;
        this.seed = seed;
    }

    List<Matrix> at(long step) {
        RandomGenerator random = Seeds.random(seed, step);
        List<Matrix> batch = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            batch.add(data.get(
                    switch (order) {
                        case WITH_REPLACEMENT -> random.nextInt(data.size());
                        case RESHUFFLED_EPOCHS -> indexAt((step - 1) * size + i);
                    }));
        }
        return batch;
    }

    private int indexAt(long position) {
        if (position / data.size() != epoch) {
            epoch = position / data.size();
            epochOrder = Seeds.permutation(data.size(), Seeds.random(seed, epoch));
        }
        return epochOrder[(int) (position % data.size())];
    }
}
