package org.ravenstream.models.layers;

import org.ravenstream.models.tensor.Tensor;

/** A convolution, and then its batch norm. */
public record NormedConv(Conv convolution, BatchNorm norm) {
    public Tensor apply(Tensor x) {
        return norm.apply(convolution.apply(x));
    }
}
