package org.ravenstream.models.solvers;

import org.ravenstream.models.tensor.Scalar;
import org.ravenstream.models.tensor.Tensor;

/** The elementwise arithmetic of solvers, on operands a and b and a number k, for numbers and for tensors. */
enum Operation {
    PLUS_MULTIPLE,
    PLUS_NUMBER,
    TIMES,
    TIMES_NUMBER,
    OVER,
    EXP,
    AT_LEAST,
    AT_MOST;

    double of(double a, double b, double k) {
        return switch (this) {
            case PLUS_MULTIPLE -> a + k * b;
            case PLUS_NUMBER -> a + k;
            case TIMES -> a * b;
            case TIMES_NUMBER -> k * a;
            case OVER -> a / b;
            case EXP -> Math.exp(a);
            case AT_LEAST -> Math.max(a, k);
            case AT_MOST -> Math.min(a, k);
        };
    }

    Tensor of(Tensor a, Tensor b, Scalar k) {
        return switch (this) {
            case PLUS_MULTIPLE -> a.plusMultiple(k, b);
            case PLUS_NUMBER -> a.plus(k);
            case TIMES -> a.times(b);
            case TIMES_NUMBER -> a.times(k);
            case OVER -> a.over(b);
            case EXP -> a.exp();
            case AT_LEAST -> a.atLeast(k);
            case AT_MOST -> a.atMost(k);
        };
    }
}
