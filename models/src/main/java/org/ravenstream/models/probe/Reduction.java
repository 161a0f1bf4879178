package org.ravenstream.models.probe;

import java.util.Locale;

/** How a layer's activations, (matrix, position, feature), become one vector for each matrix. */
enum Reduction {
    /** The mean over positions. */
    AVERAGE,
    /** The leading principal components of all positions together. */
    PCA;

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
