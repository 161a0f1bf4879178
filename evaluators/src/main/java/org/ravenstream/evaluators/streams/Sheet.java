package org.ravenstream.evaluators.streams;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ravenstream.evaluators.api.Share;
import org.ravenstream.evaluators.api.Summary;
import org.ravenstream.evaluators.api.Tally;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.events.Figure;

/** Collects figures: first as one shard's tally, then as a checkpoint's summary. */
final class Sheet implements Tally, Summary {
    private final Map<Metric, Share> shares = new LinkedHashMap<>();
    private final Map<Metric, List<Long>> histograms = new LinkedHashMap<>();
    private final Map<Metric, Moments> means = new LinkedHashMap<>();
    private final List<Figure> added = new ArrayList<>();
    private final List<Message<?>> messages = new ArrayList<>();

    @Override
    public void add(Metric metric, Share share) {
        if (share.total() > 0) {
            shares.merge(metric, share, Share::plus);
        }
    }

    @Override
    public void addNumber(Metric metric, double number) {
        checkArgument(Double.isFinite(number), "%s is given %s", metric, number);
        means.merge(metric, Moments.of(number), Moments::plus);
    }

    @Override
    public void addHistogram(Metric metric, List<Long> bins) {
        histograms.merge(metric, List.copyOf(bins), (sums, more) -> {
            checkArgument(sums.size() == more.size(), "%s has %s bins, and then %s", metric, sums.size(), more.size());
            return Streams.zip(sums.stream(), more.stream(), Long::sum).toList();
        });
    }

    /** Tells the means how many matrices or puzzles their numbers come from. */
    void limitTrials(int trials) {
        means.replaceAll((metric, numbers) -> numbers.inAtMost(trials));
    }

    /** Adds a share, a mean or a histogram of another sheet. */
    void add(Figure figure) {
        if (figure.getDeviation() != null) {
            means.merge(Metric.of(figure), Moments.of(figure), Moments::plus);
        } else if (figure.getBins().isEmpty()) {
            add(Metric.of(figure), Figures.shareOf(figure));
        } else {
            addHistogram(Metric.of(figure), figure.getBins());
        }
    }

    @Override
    public Map<Metric, List<Long>> histograms() {
        return Collections.unmodifiableMap(histograms);
    }

    @Override
    public void publish(Message<?> message) {
        messages.add(message);
    }

    @Override
    public Share share(Metric metric) {
        return shares.getOrDefault(metric, Share.of(0, 0));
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
        checkArgument(Collections.disjoint(shares.keySet(), means.keySet()), "a figure is both a share and a mean");
        return Streams.concat(
                        means.entrySet().stream().map(entry -> Figures.meanOfNumbers(entry.getKey(), entry.getValue())),
                        shares.entrySet().stream().map(entry -> Figures.share(entry.getKey(), entry.getValue(), false)),
                        histograms.entrySet().stream()
                                .filter(entry -> !entry.getValue().isEmpty())
                                .map(entry -> Figures.histogram(entry.getKey(), entry.getValue())),
                        added.stream())
                .toList();
    }

    List<Message<?>> messages() {
        return messages;
    }
}
