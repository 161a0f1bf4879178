package org.ravenstream.evaluators.api;

import java.util.List;
import java.util.Map;
import org.ravenstream.eventlog.metrics.Metric;

/** A checkpoint's sums over its shards so far, to which an evaluator can add other figures. */
public interface Summary {
    /** A share's sum; 0 of 0 if there is no such share. */
    Share share(Metric metric);

    Map<Metric, List<Long>> histograms();

    void addValue(Metric metric, double value);

    /** Adds a share that describes the dataset rather than the checkpoint, such as chance. */
    void addBaseline(Metric metric, Share share);
}
