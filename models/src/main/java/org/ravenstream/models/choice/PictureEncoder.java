package org.ravenstream.models.choice;

import org.ravenstream.models.tensor.Tensor;

/** Embeds a panel, or several that are stacked as channels. */
public interface PictureEncoder {
    /** From (picture, channel, row, column), with 0 for black and 1 for white, to (picture, feature). */
    Tensor apply(Tensor pictures);
}
