package org.ravenstream.runs.service;

import java.util.Locale;

/** What a worker is for. */
public enum Role {
    /** A user's command, which says which runs are wanted. */
    COMMAND,
    PRODUCER,
    COORDINATOR,
    TRAINER,
    SAMPLER,
    EVALUATOR;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
