package org.ravenstream.models.training;

import java.util.List;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.models.torch.Session;

/** Sums losses on the device, so that no step waits for a number to come back. */
final class LossTotals {
    /** The sum, and the number of steps for which it stayed finite. */
    private static final String TOTALS = "training.losses";

    private LossTotals() {}

    static void reset(Session session) {
        session.set(TOTALS, Array.zeros(List.of(2)), false);
    }

    static void add(Tensor loss) {
        Trace trace = loss.trace();
        List<Tensor> totals = trace.variable(TOTALS).unbind(2, 0);
        Tensor sum = totals.get(0).plus(loss);
        trace.keep(TOTALS, Tensor.stack(0, List.of(sum, totals.get(1).plus(sum.isFinite()))));
    }

    /**
     * The mean loss of the steps after {@code from} up to {@code to}, which are those added since the reset.
     *
     * @throws ArithmeticException naming the first step whose loss was not finite
     */
    static double mean(Session session, long from, long to) {
        float[] totals = session.get(TOTALS).values();
        if (!Float.isFinite(totals[0])) {
            throw new ArithmeticException(
                    "the loss is " + totals[0] + " at step " + (from + (long) totals[1] + 1) + "; try a lower rate");
        }
        return (double) totals[0] / (to - from);
    }
}
