package org.ravenstream.runs.metrics;

import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.schemas.events.Figure;

/** A figure at one checkpoint. */
public record Reading(String recipe, long step, Figure figure, boolean isFinal) {
    public double value() {
        return figure.getValue();
    }

    public Metric metric() {
        return Metric.of(figure);
    }
}
