package org.ravenstream.dashboard.figures;

import com.google.common.collect.Range;
import com.google.common.primitives.Doubles;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Series;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * What a user cuts from plots. Maps stay whole.
 *
 * @param hidden words in the labels of the lines, references and marks to leave out
 */
public record Trim(Range<Double> across, Range<Double> up, List<String> hidden) {
    /** The limits of an axis that fits its data. */
    public static final String OPEN = "..";

    /** Limits are written {@code 0..1}, and either end may be left out. */
    public static Trim parse(String across, String up, List<String> hidden) {
        return new Trim(limits("--xlim", across), limits("--ylim", up), hidden);
    }

    public List<Panel> applyTo(List<Panel> panels) {
        return panels.stream().map(panel -> panel.changed(this::applyTo)).toList();
    }

    /** With other limits where they are given, and more hidden. */
    Trim and(Optional<Range<Double>> otherAcross, Optional<Range<Double>> otherUp, List<String> more) {
        return new Trim(
                otherAcross.orElse(across),
                otherUp.orElse(up),
                Stream.concat(hidden.stream(), more.stream()).toList());
    }

    Chart applyTo(Chart chart) {
        if (!(chart instanceof Plot plot)) {
            return chart;
        }
        return new Plot(
                plot.title(),
                limited(plot.x(), across),
                limited(plot.y(), up),
                shown(plot.series(), Series::label),
                shown(plot.references(), Plot.Guide::label),
                shown(plot.marks(), Plot.Guide::label));
    }

    static Range<Double> limits(String name, String text) {
        int dots = text.indexOf(OPEN);
        List<String> ends = dots < 0
                ? List.of()
                : List.of(
                        text.substring(0, dots).strip(),
                        text.substring(dots + 2).strip());
        if (ends.isEmpty()
                || text.contains("...")
                || ends.stream().anyMatch(end -> !end.isEmpty() && number(end).isEmpty())) {
            throw new InvalidInputException(
                    name + ": '" + text + "' is not a range; give one like 0..1, or one end, as in 100..");
        }
        Optional<Double> low = number(ends.get(0));
        Optional<Double> high = number(ends.get(1));
        if (low.isPresent() && high.isPresent() && low.get() >= high.get()) {
            throw new InvalidInputException(name + ": " + text + " is empty; give the smaller end first");
        }
        return low.map(Range::atLeast)
                .orElse(Range.all())
                .intersection(high.map(Range::atMost).orElse(Range.all()));
    }

    private static Optional<Double> number(String text) {
        return Optional.ofNullable(Doubles.tryParse(text.replace("_", ""))).filter(Double::isFinite);
    }

    private static Plot.Axis limited(Plot.Axis axis, Range<Double> limits) {
        if (axis.log() && limits.hasUpperBound() && limits.upperEndpoint() <= 0) {
            throw new InvalidInputException(
                    "the axis '" + axis.title() + "' is logarithmic; give it an upper limit above 0");
        }
        return axis.within(limits);
    }

    private <T> List<T> shown(List<T> all, Function<T, String> label) {
        List<Pattern> words = hidden.stream()
                .filter(word -> !word.isBlank())
                .map(word -> Pattern.compile(
                        "(?iu)(?<![\\p{L}\\p{N}-])" + Pattern.quote(word.strip()) + "(?![\\p{L}\\p{N}-])"))
                .toList();
        return all.stream()
                .filter(one -> words.stream()
                        .noneMatch(word -> word.matcher(label.apply(one)).find()))
                .toList();
    }
}
