package org.ravenstream.cli.view;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.Map;
import org.ravenstream.evaluators.api.Metric;
import org.ravenstream.evaluators.builtin.Consistency;
import org.ravenstream.eventlog.state.Run;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Figure;
import org.ravenstream.schemas.events.Metrics;

/** Prints each figure of any evaluator when it changes, as a plain line or as JSON. */
public final class FigureStream {
    private final Terminal terminal;
    private final boolean json;
    private final boolean byRule;
    private final Map<String, Object> lastShown = new HashMap<>();

    public FigureStream(Terminal terminal, boolean json, boolean byRule) {
        this.terminal = terminal;
        this.json = json;
        this.byRule = byRule;
    }

    public void show(Run run, Metrics metrics) {
        String suffix = RecipeLabels.further(run).stream()
                .filter(recipe -> recipe.getId().equals(metrics.getRecipe()))
                .map(recipe -> "  (" + RecipeLabels.brief(run, recipe) + ")")
                .collect(joining());
        for (Figure figure : metrics.getFigures()) {
            FigureRow row = FigureRow.of(run, metrics, figure);
            String series =
                    Topics.key(run.id(), row.recipe(), row.evaluator(), row.meanFromStep() != null, Metric.of(figure));
            Object shown = figure.getBaseline() ? figure : row;
            if (shown.equals(lastShown.put(series, shown))) {
                continue;
            }
            if (json) {
                terminal.json(row);
            } else if (byRule || !figure.getLabels().containsKey(Consistency.RULE)) {
                terminal.result(line(row, figure) + suffix);
            }
        }
    }

    private static String line(FigureRow row, Figure figure) {
        String steps = row.meanFromStep() == null
                ? "step " + row.step()
                : "mean of steps " + row.meanFromStep() + "-" + row.step();
        return String.join(
                        "  ", row.run(), steps, row.evaluator(), Metric.of(figure) + " " + Formats.withInterval(figure))
                + (row.total() == null ? "" : "  " + row.count() + "/" + row.total())
                + (row.isFinal() || figure.getBaseline() ? "" : "  so far");
    }
}
