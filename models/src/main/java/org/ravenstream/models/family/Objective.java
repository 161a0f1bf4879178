package org.ravenstream.models.family;

import org.apiguardian.api.API;

/** What training minimises. It is given puzzles and randomness, and never a rule. */
@API(status = API.Status.STABLE)
public sealed interface Objective permits MatrixObjective, ChoiceObjective {
    /** How a step's batch is chosen from the training split. */
    enum Order {
        WITH_REPLACEMENT,
        RESHUFFLED_EPOCHS
    }

    /** Reshuffled epochs, unless overridden. */
    default Order order() {
        return Order.RESHUFFLED_EPOCHS;
    }
}
