package org.ravenstream.eventlog.metrics;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apiguardian.api.API;
import org.ravenstream.schemas.events.Figure;

/** Names a figure: what is measured, and what it is restricted to. */
@API(status = API.Status.STABLE)
public record Metric(String name, Map<String, String> labels) {
    public Metric {
        labels = Collections.unmodifiableMap(new TreeMap<>(labels));
    }

    public static Metric named(String name) {
        return new Metric(name, Map.of());
    }

    public static Metric of(Figure figure) {
        return new Metric(figure.getName(), figure.getLabels());
    }

    public Metric with(String label, Object value) {
        Map<String, String> more = new HashMap<>(labels);
        more.put(label, value.toString());
        return new Metric(name, more);
    }

    /** Such as {@code c3[rule=7]}. */
    @Override
    public String toString() {
        return labels.isEmpty()
                ? name
                : labels.entrySet().stream().map(Object::toString).collect(joining(",", name + "[", "]"));
    }
}
