package org.ravenstream.evaluators.dynamics;

import com.google.common.math.DoubleMath;
import java.nio.ByteBuffer;
import java.util.NavigableMap;

/** A training curve as sums over spans of steps, each about 4% longer than the one before. */
record LossSpans(NavigableMap<Integer, Sums> bySpan) {
    private static final int SPANS_PER_DOUBLING = 16;
    private static final int SPANS_AVERAGED = 4;
    private static final double STANDARD_ERRORS = 2;

    /** Of some points' losses, and of their squares. */
    record Sums(double count, double sum, double squares) {
        static final Sums NONE = new Sums(0, 0, 0);

        static Sums of(double loss) {
            return new Sums(1, loss, loss * loss);
        }

        static Sums from(byte[] stored) {
            ByteBuffer numbers = ByteBuffer.wrap(stored);
            return new Sums(numbers.getDouble(), numbers.getDouble(), numbers.getDouble());
        }

        byte[] toBytes() {
            return ByteBuffer.allocate(3 * Double.BYTES)
                    .putDouble(count)
                    .putDouble(sum)
                    .putDouble(squares)
                    .array();
        }

        Sums plus(Sums other) {
            return new Sums(count + other.count, sum + other.sum, squares + other.squares);
        }

        double mean() {
            return sum / count;
        }

        double varianceOfMean() {
            return Math.max(0, squares - sum * mean()) / (count - 1) / count;
        }
    }

    static int spanOf(long step) {
        return (int) (SPANS_PER_DOUBLING * DoubleMath.log2((double) Math.max(1, step)));
    }

    /** Whether the loss just before the later step is clearly below the loss just before the earlier one. */
    boolean fell(long earlier, long later) {
        Sums from = before(earlier);
        Sums to = before(later);
        return from.count() > 1
                && to.count() > 1
                && from.mean() - to.mean() > STANDARD_ERRORS * Math.sqrt(from.varianceOfMean() + to.varianceOfMean());
    }

    /** A step's own span is left out, since later points still join it. */
    private Sums before(long step) {
        return bySpan.headMap(spanOf(step), false).descendingMap().values().stream()
                .limit(SPANS_AVERAGED)
                .reduce(Sums.NONE, Sums::plus);
    }
}
