package org.ravenstream.dashboard.report;

import com.google.common.math.Stats;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.distribution.continuous.TDistribution;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.view.Formats;

/** Figures by configuration, each over its seeds and beside the paper's. */
public record Table(String name, String title, List<String> headings, List<String> figures, List<Row> rows) {
    /** The texts are under the headings, and the cells under the figures. */
    public record Row(List<String> texts, List<Cell> cells) {}

    /** One value for each seed that has the figure. */
    public record Cell(List<Double> values, Optional<Double> published, DoubleFunction<String> format) {
        private static final double CONFIDENCE = 0.9;

        public Cell(List<Double> values, Optional<Double> published) {
            this(values, published, Formats::share);
        }

        /** Of steps or counts. */
        static Cell whole(List<Double> values) {
            return new Cell(values, Optional.empty(), value -> String.valueOf(Math.round(value)));
        }

        /** The fewest trials that any of these figures rests on. */
        static Cell fewestTrials(Stream<Reading> readings) {
            return whole(readings.flatMap(
                            reading -> Stream.ofNullable(reading.figure().getTrials()))
                    .sorted()
                    .limit(1)
                    .toList());
        }

        Optional<Double> mean() {
            return values.isEmpty() ? Optional.empty() : Optional.of(Stats.meanOf(values));
        }

        /** The sample standard deviation. */
        Optional<Double> spread() {
            return values.size() < 2
                    ? Optional.empty()
                    : Optional.of(Stats.of(values).sampleStandardDeviation());
        }

        /** An end of Student's interval for the mean over seeds: the lower for a side of -1, and the upper for 1. */
        Optional<Double> bound(int side) {
            return spread().map(spread -> Stats.meanOf(values)
                    + new TDistribution(values.size() - 1.0).inverseCumulativeProbability((1 + side * CONFIDENCE) / 2)
                            * spread
                            / Math.sqrt(values.size()));
        }

        /** Such as {@code 0.712 ± 0.010 (0.709)}. */
        String text(String plusMinus) {
            return mean().map(format::apply).orElse("-")
                    + spread().map(value -> " " + plusMinus + " " + format.apply(value))
                            .orElse("")
                    + published.map(value -> " (" + format.apply(value) + ")").orElse("");
        }
    }

    /** Without the figures that no row has. */
    Table withoutEmptyColumns() {
        List<Integer> kept = IntStream.range(0, figures.size())
                .filter(column -> rows.stream()
                        .anyMatch(row -> !row.cells().get(column).values().isEmpty()))
                .boxed()
                .toList();
        return new Table(
                name,
                title,
                headings,
                kept.stream().map(figures::get).toList(),
                rows.stream()
                        .map(row -> new Row(
                                row.texts(), kept.stream().map(row.cells()::get).toList()))
                        .toList());
    }

    /** The heading line and then each row, with every text escaped. */
    List<List<String>> lines(UnaryOperator<String> escape, String plusMinus) {
        return Stream.concat(
                        Stream.of(Stream.concat(headings.stream(), figures.stream())
                                .map(escape)
                                .toList()),
                        rows.stream()
                                .map(row -> Stream.concat(
                                                row.texts().stream().map(escape),
                                                row.cells().stream().map(cell -> cell.text(plusMinus)))
                                        .toList()))
                .toList();
    }
}
