package org.ravenstream.dashboard.figures;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Series;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.view.ScalarCurve;

/** Several plots on one pair of axes. With one run, colours tell the plots apart; with more, dashes do. */
record Overlay(Selection selection, List<Panel> parts) {
    Panel panel() {
        return new Panel(
                parts.stream().map(Panel::id).collect(joining("+")),
                parts.stream().map(Panel::title).collect(joining(" + ")),
                parts.stream().map(Panel::note).collect(joining(" ")),
                parts.get(0).whenEmpty(),
                this::chart);
    }

    private Chart chart(String title) {
        List<Plot> plots = parts.stream().map(Overlay::plotOf).toList();
        Plot.Axis x = plots.get(0).x();
        for (int i = 1; i < plots.size(); i++) {
            if (!plots.get(i).x().equals(x)) {
                throw new InvalidInputException(parts.get(0).id() + " and "
                        + parts.get(i).id() + " have different x axes, and cannot be overlaid; give each a --panel");
            }
        }
        Plot.Axis y = new Plot.Axis(
                unit(plots), plots.stream().allMatch(plot -> plot.y().log()), List.of());
        // The marks of all their findings would hide the lines.
        return new Plot(title, x, y, series(plots), references(plots), List.of());
    }

    private static Plot plotOf(Panel part) {
        if (!(part.chart() instanceof Plot plot)) {
            throw new InvalidInputException(part.id() + " is a map, and cannot be overlaid; give it a --panel");
        }
        part.require(plot);
        return plot;
    }

    /** Shares of rows and of matrices are shares. */
    private static String unit(List<Plot> plots) {
        List<String> units =
                plots.stream().map(plot -> plot.y().title()).distinct().toList();
        String shared = units.stream()
                .map(unit -> unit + " ")
                .reduce(Strings::commonPrefix)
                .orElseThrow()
                .replaceFirst("( of)? ?\\S*$", "");
        return shared.isEmpty() ? String.join(", ", units) : shared;
    }

    private List<Series> series(List<Plot> plots) {
        boolean isByRun = selection.groups().size() > 1;
        Pattern runs = Pattern.compile(selection.groups().stream()
                .map(group -> Pattern.quote(group.name()))
                .collect(joining("|", "^((?:", ")(?: \\(\\d+ seeds?\\))?)(?:$|[:,] )")));
        List<List<Integer>> places = new ArrayList<>();
        List<Series> all = new ArrayList<>();
        for (int i = 0; i < plots.size(); i++) {
            for (Series one : plots.get(i).series()) {
                List<Integer> key = List.of(i, isByRun ? one.dash() : one.colour());
                if (!places.contains(key)) {
                    places.add(key);
                }
                Matcher run = runs.matcher(one.label());
                boolean namesRun = run.find();
                String detail = one.label().substring(namesRun ? run.end() : 0);
                String label = (namesRun && isByRun ? run.group(1) + ": " : "")
                        + nameOf(i)
                        + (detail.isEmpty() ? "" : ", " + detail);
                all.add(new Series(
                        label,
                        isByRun ? one.colour() : places.indexOf(key),
                        isByRun ? places.indexOf(key) : one.dash(),
                        one.style(),
                        one.points()));
            }
        }
        return all;
    }

    private List<Plot.Guide> references(List<Plot> plots) {
        return IntStream.range(0, plots.size())
                .boxed()
                .flatMap(i -> plots.get(i).references().stream()
                        .map(guide -> new Plot.Guide(guide.label() + " (" + nameOf(i) + ")", guide.at())))
                .toList();
    }

    private String nameOf(int part) {
        Panel panel = parts.get(part);
        return panel.kind().equals(ScalarCurve.LOGGED)
                ? panel.subject()
                : panel.kind().replaceAll("\\bc(?=\\d)", "C");
    }
}
