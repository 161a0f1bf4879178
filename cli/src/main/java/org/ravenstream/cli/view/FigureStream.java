package org.ravenstream.cli.view;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.Map;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.view.FigureRow;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.runs.view.RecipeLabels;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Figure;
import org.ravenstream.schemas.events.Metrics;

/** Prints each figure of any evaluator when it changes, as a plain line or as JSON. Histograms are left to exports. */
public final class FigureStream {
    private final Reporter reporter;
    private final boolean json;
    private final boolean byRule;
    private final Map<String, Object> lastShown = new HashMap<>();

    public FigureStream(Reporter reporter, boolean json, boolean byRule) {
        this.reporter = reporter;
        this.json = json;
        this.byRule = byRule;
    }

    /** Above a live view, only the headlines scroll by. */
    public void show(RunView run, Scorecard card) {
        if (reporter.isLive()) {
            reporter.headlines(run, card.step());
            return;
        }
        Metrics metrics = card.header();
        String suffix = RecipeLabels.further(run.plan()).stream()
                .filter(recipe -> recipe.getId().equals(metrics.getRecipe()))
                .map(recipe -> "  (" + RecipeLabels.brief(run.plan(), recipe) + ")")
                .collect(joining());
        for (Figure figure : card.figures()) {
            FigureRow row = FigureRow.of(run, card, figure);
            if (!figure.getBins().isEmpty()
                    || !isNew(
                            Topics.key(
                                    run.id(),
                                    row.recipe(),
                                    row.evaluator(),
                                    row.meanFromStep() != null,
                                    Metric.of(figure)),
                            figure.getBaseline() ? figure : row)) {
                continue;
            }
            if (json) {
                reporter.terminal().json(row);
            } else if (byRule || !figure.getLabels().containsKey(BuiltIn.RULE)) {
                reporter.terminal().result(line(row, figure) + suffix);
            }
        }
    }

    public void showFindings(RunView run, long upTo) {
        if (json) {
            run.findings().stream()
                    .filter(finding -> finding.getStep() <= upTo)
                    .map(finding -> FigureRow.of(run, finding))
                    .filter(row -> isNew(Topics.key(run.id(), row.name(), row.labels()), row))
                    .forEach(reporter.terminal()::json);
        } else {
            reporter.findings(run, upTo, byRule);
        }
    }

    private boolean isNew(String series, Object value) {
        return !value.equals(lastShown.put(series, value));
    }

    private static String line(FigureRow row, Figure figure) {
        String steps = row.meanFromStep() == null
                ? "step " + row.step()
                : "mean of steps " + row.meanFromStep() + "-" + row.step();
        return String.join(
                        "  ", row.run(), steps, row.evaluator(), Metric.of(figure) + " " + Formats.withInterval(figure))
                + (row.total() == null
                        ? ""
                        : (row.count() == null ? "  over " : "  " + row.count() + "/") + row.total())
                + (row.isFinal() || figure.getBaseline() ? "" : "  so far");
    }
}
