package org.ravenstream.dashboard.figures;

import java.util.List;
import java.util.stream.Stream;
import org.ravenstream.dashboard.chart.Curves;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.runs.view.ScalarCurve;

/** A chart for each scalar that a training script logged. They are all of one kind, so no name clashes with ours. */
record LoggedScalars(Selection selection) {
    Stream<Panel> panels() {
        return selection.runs().stream()
                .flatMap(run -> run.scalars().keySet().stream())
                .distinct()
                .sorted()
                .map(this::panel);
    }

    private Panel panel(String name) {
        Line line = new Line(name, ScalarCurve.metric(name), run -> points(run, name));
        return new Panel(
                ScalarCurve.LOGGED,
                name,
                name + " (logged)",
                "From the training script.",
                "It has no values yet.",
                new Histories(selection).plot(name, List.of(line), List.of()));
    }

    private static List<Point> points(RunView run, String name) {
        ScalarCurve curve = run.scalars().getOrDefault(name, ScalarCurve.EMPTY);
        return Curves.computed(
                curve.size(), i -> Point.at(curve.steps().get(i), curve.values().get(i)));
    }
}
