package org.ravenstream.evaluators.streams;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ravenstream.evaluators.api.Share;
import org.ravenstream.evaluators.api.Summary;
import org.ravenstream.evaluators.api.Tally;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.events.Figure;

/** Collects figures: first as one shard's tally, then as a checkpoint's summary. */
final class Sheet implements Tally, Summary {
    private final Map<Metric, Share> shares = new LinkedHashMap<>();
    private final List<Figure> added = new ArrayList<>();
    private final List<Message<?>> messages = new ArrayList<>();

    @Override
    public void add(Metric metric, Share share) {
        if (share.total() > 0) {
            shares.merge(metric, share, Share::plus);
        }
    }

    @Override
    public void publish(Message<?> message) {
        messages.add(message);
    }

    @Override
    public long count(Metric metric) {
        Share share = shares.get(metric);
        return share == null ? 0 : share.count();
    }

    @Override
    public void addValue(Metric metric, double value) {
        added.add(Figures.value(metric, value));
    }

    @Override
    public void addBaseline(Metric metric, Share share) {
        if (share.total() > 0) {
            added.add(Figures.share(metric, share, true));
        }
    }

    List<Figure> figures() {
        return Stream.concat(
                        shares.entrySet().stream().map(entry -> Figures.share(entry.getKey(), entry.getValue(), false)),
                        added.stream())
                .toList();
    }

    List<Message<?>> messages() {
        return messages;
    }
}
