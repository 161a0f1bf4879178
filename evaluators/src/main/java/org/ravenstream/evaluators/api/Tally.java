package org.ravenstream.evaluators.api;

import java.util.List;
import org.apiguardian.api.API;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.schemas.Message;

/** Takes what an evaluator makes of one shard. */
public interface Tally {
    /** Adds to a share. */
    void add(Metric metric, Share share);

    /** Adds a number to a mean. Its interval counts a matrix or a puzzle as one trial, however many numbers it gives. */
    default void addNumber(Metric metric, double number) {
        throw new UnsupportedOperationException("this tally keeps no means");
    }

    /** Adds to each bin of a histogram. */
    void addHistogram(Metric metric, List<Long> bins);

    /** Writes an event, in the same transaction as the figures. */
    @API(status = API.Status.INTERNAL)
    void publish(Message<?> message);
}
