package org.ravenstream.evaluators.api;

import java.util.List;
import org.apiguardian.api.API;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.schemas.Message;

/** Takes what an evaluator makes of one shard. */
public interface Tally {
    /** Adds to a share. */
    void add(Metric metric, Share share);

    /** Adds to each bin of a histogram. */
    void addHistogram(Metric metric, List<Long> bins);

    /** Writes an event, in the same transaction as the figures. */
    @API(status = API.Status.INTERNAL)
    void publish(Message<?> message);
}
