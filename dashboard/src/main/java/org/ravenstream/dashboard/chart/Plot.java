package org.ravenstream.dashboard.chart;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.google.common.collect.Range;
import java.util.List;

/** Lines or dots on two axes. */
public record Plot(String title, Axis x, Axis y, List<Series> series, List<Guide> references, List<Guide> marks)
        implements Chart {
    /** More bands than this hide the lines. */
    private static final int MAX_BANDS = 12;

    /**
     * If it has categories, a value is the place of one.
     *
     * @param limits where it is drawn from and to; an end that is missing fits the data
     */
    public record Axis(
            String title,
            boolean log,
            List<String> categories,
            @JsonIgnore Range<Double> limits) {
        public Axis(String title, boolean log, List<String> categories) {
            this(title, log, categories, Range.all());
        }

        public static Axis linear(String title) {
            return new Axis(title, false, List.of());
        }

        public static Axis logarithmic(String title) {
            return new Axis(title, true, List.of());
        }

        public Axis within(Range<Double> others) {
            return new Axis(title, log, categories, others);
        }
    }

    /** A labelled line across the plot: a reference at some y, or a mark at some x. */
    public record Guide(String label, double at) {}

    public Plot {
        series = series.stream().filter(one -> !one.points().isEmpty()).toList();
    }

    public Plot(String title, Axis x, Axis y, List<Series> series) {
        this(title, x, y, series, List.of(), List.of());
    }

    @Override
    public boolean isEmpty() {
        return series.stream()
                .allMatch(one ->
                        x.log() && one.points().get(one.points().size() - 1).x() <= 0);
    }

    public boolean showsBands() {
        return series.size() <= MAX_BANDS;
    }

    /** The same points, on axes with these limits. */
    public Plot within(Range<Double> across, Range<Double> up) {
        return new Plot(title, x.within(across), y.within(up), series, references, marks);
    }

    /** What can be drawn of a range of x, with each line's extremes in each of so many columns. */
    public Plot thinned(Range<Double> shown, int columns) {
        return new Plot(
                title,
                x,
                y,
                series.stream()
                        .map(one -> one.style() == Series.Style.DOTS
                                ? one
                                : one.withPoints(Curves.thin(one.points(), shown, columns, x.log())))
                        .toList(),
                references,
                marks.stream()
                        .filter(mark -> shown.contains(mark.at()) && (!x.log() || mark.at() > 0))
                        .toList());
    }
}
