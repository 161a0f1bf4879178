package org.ravenstream.bench.networks;

import java.util.Map;
import org.ravenstream.models.tensor.Array;

/** A round of work that we and the {@link Peer} both do. */
interface Workload extends AutoCloseable {
    TrialModel subject();

    /** What the peer must know beyond the subject's settings. */
    Map<String, String> settings();

    /** What it needs beyond the subject's weights and data. */
    default Map<String, Array> inputs() {
        return Map.of();
    }

    /** Does a round, and returns a loss or matrices' cells. */
    Array run();

    @Override
    void close();
}
