package org.ravenstream.models.training;

import java.util.Map;
import org.ravenstream.models.tensor.Array;

/** All that a learner knows after a step, copied to the heap. */
public record Snapshot(
        long step, Map<String, Array> weights, Map<String, Array> averaged, Map<String, Array> optimiserState) {}
