package org.ravenstream.evaluators.streams;

import java.util.List;
import java.util.stream.DoubleStream;
import org.ravenstream.evaluators.api.Share;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.schemas.events.Figure;

/** The statistics of figures: 90% intervals, and means over checkpoints. */
final class Figures {
    /** The standard normal's 95th percentile. */
    private static final double Z = 1.6448536269514722;

    private Figures() {}

    static Figure value(Metric metric, double value) {
        return new Figure(metric.name(), metric.labels(), value, null, null, null, null, null, false, List.of(), null);
    }

    static Figure histogram(Metric metric, List<Long> bins) {
        return Figure.newBuilder(value(metric, (double)
                        bins.stream().mapToLong(Long::longValue).sum()))
                .setBins(bins)
                .build();
    }

    static Figure share(Metric metric, Share share, boolean baseline) {
        return withInterval(metric, (double) share.count() / share.total(), (double) share.trials())
                .setCount(share.count())
                .setTotal(share.total())
                .setBaseline(baseline)
                .build();
    }

    static Figure meanOfNumbers(Metric metric, Moments numbers) {
        return withError(metric, numbers.mean(), numbers.standardError())
                .setTotal(numbers.count())
                .setTrials(numbers.trials())
                .setDeviation(numbers.deviation())
                .build();
    }

    static Share shareOf(Figure figure) {
        return new Share(figure.getCount(), figure.getTotal(), Math.round(figure.getTrials()));
    }

    /**
     * The plain mean of one figure over checkpoints. Independent samples pool their trials. Otherwise their errors may
     * all point the same way, and the mean is taken to be no surer than one checkpoint.
     */
    static Figure mean(List<Figure> figures, boolean independent) {
        Metric metric = Metric.of(figures.get(0));
        double mean = figures.stream().mapToDouble(Figure::getValue).average().orElseThrow();
        if (figures.stream().allMatch(figure -> figure.getDeviation() != null)) {
            DoubleStream errors =
                    figures.stream().mapToDouble(figure -> Moments.of(figure).standardError());
            double error = independent ? Math.sqrt(errors.map(one -> one * one).sum()) : errors.sum();
            return withError(metric, mean, error / figures.size()).build();
        }
        if (figures.stream().anyMatch(figure -> figure.getTrials() == null)) {
            return value(metric, mean);
        }
        double spread = independent
                ? figures.stream().mapToDouble(figure -> 1 / figure.getTrials()).sum()
                : Math.pow(
                        figures.stream()
                                .mapToDouble(figure -> 1 / Math.sqrt(figure.getTrials()))
                                .sum(),
                        2);
        return withInterval(metric, mean, Math.pow(figures.size(), 2) / spread).build();
    }

    /** The normal interval, if the standard error is known. */
    private static Figure.Builder withError(Metric metric, double mean, double error) {
        Figure.Builder figure = Figure.newBuilder(value(metric, mean));
        return Double.isNaN(error) ? figure : figure.setLow(mean - Z * error).setHigh(mean + Z * error);
    }

    /** Wilson's score interval, which stays honest at 0 and 1. */
    private static Figure.Builder withInterval(Metric metric, double p, double trials) {
        double weight = Z * Z / trials;
        double centre = (p + weight / 2) / (1 + weight);
        double halfWidth = Math.sqrt(weight * p * (1 - p) + weight * weight / 4) / (1 + weight);
        return Figure.newBuilder()
                .setName(metric.name())
                .setLabels(metric.labels())
                .setValue(p)
                .setTrials(trials)
                .setLow(p == 0 ? 0 : centre - halfWidth)
                .setHigh(p == 1 ? 1 : centre + halfWidth);
    }
}
