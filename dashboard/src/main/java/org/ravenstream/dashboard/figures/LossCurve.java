package org.ravenstream.dashboard.figures;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Curves;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.dashboard.chart.Series;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.runs.view.Curve;
import org.ravenstream.runs.view.RunView;

/** The training loss of runs of any kind. */
record LossCurve(Selection selection) {
    private static final double WIDEST_LINEAR_RANGE = 10;

    Panel panel() {
        return new Panel(
                "loss",
                "Training loss",
                "Each point is the mean of up to ten steps.",
                "No step is trained yet.",
                this::loss);
    }

    private Chart loss(String title) {
        Histories histories = new Histories(selection);
        Line loss = new Line("loss", Metric.named("loss"), LossCurve::losses);
        List<Series> series = new ArrayList<>(histories.series(List.of(loss)));
        if (selection.smoothing() > 0) {
            series.replaceAll(raw -> raw.restyled(raw.label(), Series.Style.FAINT));
            Line smoothed = new Line("loss", loss.metric(), run -> Curves.smooth(losses(run), selection.smoothing()));
            for (Series one : histories.series(List.of(smoothed))) {
                series.add(one.restyled(one.label() + ", smoothed", one.style()));
            }
        }
        DoubleSummaryStatistics range = selection.runs().stream()
                .flatMapToDouble(run -> run.curve().losses().stream())
                .filter(Double::isFinite)
                .summaryStatistics();
        // One spike would flatten the rest of the curve.
        boolean log = range.getMin() > 0 && range.getMax() > WIDEST_LINEAR_RANGE * range.getMin();
        return new Plot(
                title, histories.axis(), log ? Plot.Axis.logarithmic("loss") : Plot.Axis.linear("loss"), series);
    }

    private static List<Point> losses(RunView run) {
        Curve curve = run.curve();
        return Curves.computed(
                curve.size(), i -> Point.at(curve.steps().get(i), curve.losses().get(i)));
    }
}
