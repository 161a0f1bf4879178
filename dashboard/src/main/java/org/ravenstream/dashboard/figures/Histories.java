package org.ravenstream.dashboard.figures;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Curves;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.dashboard.chart.Series;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.runs.view.RunStatus;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.events.Finding;

/** Plots lines through training. With one run, colours tell the lines apart; with more, colours tell the runs. */
record Histories(Selection selection) {

    private static final double SECONDS_PER_MINUTE = 60;

    /** A plot that is made once it is given its title. */
    Function<String, Chart> plot(String unit, List<Line> lines, List<Plot.Guide> references) {
        return title -> new Plot(title, axis(), Plot.Axis.linear(unit), series(lines), references, marks(lines));
    }

    Plot.Axis axis() {
        return switch (selection.axis()) {
            case STEP -> Plot.Axis.linear("step");
            case LOG -> Plot.Axis.logarithmic("step");
            case TIME -> Plot.Axis.linear("minutes of training");
        };
    }

    List<Series> series(List<Line> lines) {
        List<Selection.Group> groups = selection.groups();
        boolean byRun = groups.size() > 1 || isOfOneFigure(lines);
        List<Series> series = new ArrayList<>();
        for (Selection.Group group : groups) {
            for (int i = 0; i < lines.size(); i++) {
                Line line = lines.get(i);
                List<List<Point>> seeds = sound(group).stream()
                        .map(run -> placed(run, line.points().apply(run)))
                        .filter(own -> !own.isEmpty())
                        .toList();
                if (line.isAside() && seeds.isEmpty()) {
                    continue;
                }
                List<Point> points = seeds.isEmpty() ? List.of() : Curves.mean(seeds);
                String label = isOfOneFigure(lines) && !line.isAside()
                        ? group.label(seeds.size())
                        : byRun ? group.label(seeds.size()) + ": " + line.label() : line.label();
                int colour = byRun ? group.colour() : i;
                int dash = byRun && lines.size() > 1 ? i : Series.dashFor(colour);
                series.add(new Series(label, colour, dash, Series.Style.LINE, points));
            }
        }
        return series;
    }

    private static boolean isOfOneFigure(List<Line> lines) {
        return lines.stream().filter(line -> !line.isAside()).count() == 1;
    }

    /** A seed whose training failed would cut the mean short for good. */
    private static List<RunView> sound(Selection.Group group) {
        List<RunView> sound = group.runs().stream()
                .filter(run -> run.status().state() != RunStatus.State.FAILED
                        || run.status().step() == run.steps())
                .toList();
        return sound.isEmpty() ? group.runs() : sound;
    }

    private List<Point> placed(RunView run, List<Point> points) {
        return selection.axis() == Selection.Progression.TIME
                ? Lists.transform(points, point -> point.withX(xOf(run, point.step())))
                : points;
    }

    private double xOf(RunView run, long step) {
        return selection.axis() == Selection.Progression.TIME
                ? run.curve().secondsAt(step) / SECONDS_PER_MINUTE
                : (double) step;
    }

    /** Findings about these lines, unless so many runs are shown that they would hide them. */
    private List<Plot.Guide> marks(List<Line> lines) {
        List<Plot.Guide> marks = new ArrayList<>();
        for (Selection.Member member :
                selection.members().size() <= 2 ? selection.members() : List.<Selection.Member>of()) {
            for (Finding finding : member.run().findings()) {
                lines.stream()
                        .filter(line -> line.metric().equals(new Metric(finding.getName(), finding.getLabels())))
                        .findFirst()
                        .ifPresent(line -> marks.add(new Plot.Guide(
                                (selection.members().size() > 1 ? member.label() + ": " : "")
                                        + (isOfOneFigure(lines) ? "" : line.label() + " ")
                                        + finding.getKind(),
                                xOf(member.run(), finding.getStep()))));
            }
        }
        marks.sort(Comparator.comparingDouble(Plot.Guide::at));
        return marks;
    }
}
