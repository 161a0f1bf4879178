package org.ravenstream.models.choice;

import org.ravenstream.models.tensor.Tensor;

/** Internal inference: it checks a rule by using it to recover a masked panel of the rows that it came from. */
public interface Inferrer {
    Tensor loss(ChoiceNetwork.Reasoning reasoning, Tensor pixels, Masks masks);
}
