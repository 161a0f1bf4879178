package org.ravenstream.models.tensor;

import java.util.Locale;

/** How a network multiplies matrices. Weights, norms, losses and optimisers are float32 in every case. */
public enum Precision {
    FP32,
    /** Lets a GPU round the factors to 10 bits. A CPU has no such mode, and computes in float32. */
    TF32,
    /** Runs linear maps, convolutions and attention in bfloat16. */
    BF16;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
