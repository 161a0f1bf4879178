package org.ravenstream.evaluators.streams;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.Collectors;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Figure;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.StepRange;

/** Keeps the mean of a recipe's last ten final checkpoints, chosen by step and not by arrival. Step 0 counts only alone. */
final class MeanProcessor extends ContextualProcessor<String, Metrics, String, Message<?>> {
    static final String STORE = "last-checkpoints";

    private static final int WINDOW = BuiltIn.MEAN_WINDOW;

    @Override
    public void process(Record<String, Metrics> record) {
        KeyValueStore<String, Metrics> store = context().getStateStore(STORE);
        String recipe = record.key() + "/";
        if (record.value() == null) {
            Stored.withPrefix(store, recipe).keySet().forEach(store::delete);
            return;
        }
        // Padding makes the order of keys the order of steps.
        String key = recipe + String.format(Locale.ROOT, "%019d", record.value().getStep());
        store.put(key, record.value());
        NavigableMap<String, Metrics> window = Stored.withPrefix(store, recipe);
        while (window.size() > WINDOW
                || (window.size() > 1 && window.firstEntry().getValue().getStep() == 0)) {
            store.delete(window.pollFirstEntry().getKey());
        }
        if (window.containsKey(key)) {
            Message<?> mean = Topics.METRICS.message(mean(List.copyOf(window.values())));
            context().forward(new Record<>(mean.key(), mean, record.timestamp()));
        }
    }

    private static Metrics mean(List<Metrics> window) {
        Metrics last = window.get(window.size() - 1);
        Map<Metric, List<Figure>> series = window.stream()
                .flatMap(metrics -> metrics.getFigures().stream())
                .filter(figure -> !figure.getBaseline() && figure.getBins().isEmpty())
                .collect(Collectors.groupingBy(Metric::of, LinkedHashMap::new, Collectors.toList()));
        return Metrics.newBuilder(last)
                .setShards(window.stream().mapToInt(Metrics::getShards).sum())
                .setMean(new StepRange(window.get(0).getStep(), window.size()))
                .setFigures(series.values().stream()
                        .filter(figures -> figures.size() == window.size())
                        .map(figures -> Figures.mean(figures, last.getIndependent()))
                        .toList())
                .build();
    }
}
