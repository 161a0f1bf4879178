package org.ravenstream.runs.view;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.schemas.events.Figure;
import org.ravenstream.schemas.events.Finding;
import org.ravenstream.schemas.events.Metrics;

/**
 * One figure with all that identifies it, as {@code watch --json} and {@code export --metrics} give it.
 *
 * @param name the figure's, which ends in -mean for a mean, and in -vN for a version that another has replaced
 * @param meanFromStep set for a mean over the checkpoints from this step to {@code step}
 * @param solver the recipe in words; empty if it is not one of the run's
 */
public record FigureRow(
        String run,
        long step,
        String evaluator,
        int version,
        String recipe,
        String name,
        Map<String, String> labels,
        double value,
        @Nullable Long count,
        @Nullable Long total,
        @Nullable Double low,
        @Nullable Double high,
        @JsonProperty("final") boolean isFinal,
        @Nullable Long meanFromStep,
        String solver) {

    public static FigureRow of(RunView run, Scorecard card, Figure figure) {
        Metrics metrics = card.header();
        return new FigureRow(
                run.name(),
                metrics.getStep(),
                metrics.getEvaluator(),
                metrics.getVersion(),
                metrics.getRecipe(),
                figure.getName()
                        + (metrics.getMean() == null ? "" : "-mean")
                        + (run.cards().isSuperseded(card) ? "-v" + metrics.getVersion() : ""),
                new TreeMap<>(figure.getLabels()),
                figure.getValue(),
                figure.getCount(),
                figure.getTotal(),
                figure.getLow(),
                figure.getHigh(),
                metrics.getIsFinal(),
                metrics.getMean() == null ? null : metrics.getMean().getFromStep(),
                run.plan().recipe(metrics.getRecipe()).map(RecipeLabels::full).orElse(""));
    }

    /** A row for each bin of a histogram that is not empty, or else the figure's one row. */
    public static Stream<FigureRow> binsOf(RunView run, Scorecard card, Figure figure) {
        List<Long> bins = figure.getBins();
        long total = Math.round(figure.getValue());
        return bins.isEmpty()
                ? Stream.of(of(run, card, figure))
                : IntStream.range(0, bins.size())
                        .filter(bin -> bins.get(bin) > 0)
                        .mapToObj(bin -> of(
                                run,
                                card,
                                Figure.newBuilder()
                                        .setName(figure.getName())
                                        .setLabels(Metric.of(figure)
                                                .with("bin", bin)
                                                .labels())
                                        .setValue((double) bins.get(bin) / total)
                                        .setCount(bins.get(bin))
                                        .setTotal(total)
                                        .build()));
    }

    /** A finding, with the figure that it is about among its labels. */
    public static FigureRow of(RunView run, Finding finding) {
        Map<String, String> labels = new TreeMap<>(finding.getLabels());
        labels.put("figure", finding.getName());
        return plain(
                run,
                finding.getStep(),
                BuiltIn.DYNAMICS,
                BuiltIn.DYNAMICS_VERSION,
                new Metric(finding.getKind(), labels),
                finding.getValue());
    }

    /** A row for each point of the loss, and then of each scalar. */
    public static Stream<FigureRow> ofTraining(RunView run) {
        return Stream.concat(
                pointsOf(run, Metric.named("loss"), run.curve().asScalar()),
                run.scalars().entrySet().stream()
                        .flatMap(scalar -> pointsOf(run, ScalarCurve.metric(scalar.getKey()), scalar.getValue())));
    }

    private static Stream<FigureRow> pointsOf(RunView run, Metric metric, ScalarCurve curve) {
        return IntStream.range(0, curve.size())
                .mapToObj(i -> plain(
                        run,
                        curve.steps().get(i),
                        "trainer",
                        1,
                        metric,
                        curve.values().get(i)));
    }

    private static FigureRow plain(RunView run, long step, String evaluator, int version, Metric metric, double value) {
        return new FigureRow(
                run.name(),
                step,
                evaluator,
                version,
                "",
                metric.name(),
                metric.labels(),
                value,
                null,
                null,
                null,
                null,
                true,
                null,
                "");
    }
}
