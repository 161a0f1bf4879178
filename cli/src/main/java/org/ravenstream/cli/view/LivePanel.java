package org.ravenstream.cli.view;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;
import org.ravenstream.dashboard.figures.Published;
import org.ravenstream.dashboard.samples.Sample;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Channel;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.scoring.CopyLevel;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.metrics.Scorecards;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.runs.view.RunStatus;
import org.ravenstream.runs.view.RunView;

/** The lines of the live view: each run's progress and, for one run, sparklines beside a drawn sample. */
record LivePanel(Glyphs glyphs, int columns) {
    private static final int MAX_RUNS = 6;
    private static final int BAR_WIDTH = 16;
    private static final int LABEL_WIDTH = 17;
    private static final int VALUE_WIDTH = 9;
    private static final int SAMPLE_WIDTH = 31;
    private static final int MAX_SPARK_WIDTH = 40;
    private static final int MAX_SPARKS = 15;
    private static final AttributedStyle FAINT = AttributedStyle.DEFAULT.faint();

    /** From violet to yellow like the dashboard's, but legible on both black and white. */
    private static final List<Integer> COLOURS = List.of(91, 99, 63, 33, 38, 37, 35, 70, 142, 178);

    private static final Map<String, Metric> FIGURES = ImmutableMap.<String, Metric>builder()
            .put("well-formed", BuiltIn.WELL_FORMED)
            .put("valid rows", BuiltIn.VALID)
            .put("  shuffled", BuiltIn.VALID_SHUFFLED)
            .put("C2", BuiltIn.C2)
            .put("C3", BuiltIn.C3)
            .put("  novel", BuiltIn.C3_NOVEL)
            .put("completion", BuiltIn.COMPLETION)
            .put("  by copying", BuiltIn.byCopying(BuiltIn.COMPLETION))
            .put("held-out", Published.HELD_OUT_COMPLETION)
            .put("copied rows", BuiltIn.copies(CopyLevel.ROW, Split.TRAIN))
            .put("validation", BuiltIn.VALIDATION_ACCURACY)
            .put("test", BuiltIn.TEST_ACCURACY)
            .put("live codes", BuiltIn.on(Split.VALIDATION, BuiltIn.LIVE_CODES))
            .buildOrThrow();

    /** Runs that are being worked on come first if there are too many. */
    List<AttributedString> progress(List<RunView> runs) {
        List<RunView> shown = runs.size() <= MAX_RUNS
                ? runs
                : runs.stream()
                        .sorted(Comparator.comparing(run -> !isBusy(run)))
                        .limit(MAX_RUNS)
                        .toList();
        int width = shown.stream().mapToInt(run -> run.name().length()).max().orElse(0);
        List<AttributedString> lines = new ArrayList<>();
        for (RunView run : shown) {
            RunStatus status = run.status();
            lines.add(progress(
                    Strings.padEnd(run.name(), width, ' '),
                    status.step(),
                    run.steps(),
                    status.state().label() + (status.detail().isEmpty() ? "" : ", " + status.detail())));
        }
        if (shown.size() < runs.size()) {
            lines.add(new AttributedString(
                    runs.stream()
                                    .filter(run -> run.status().state() == RunStatus.State.FINISHED)
                                    .count() + " of " + runs.size() + " runs are finished",
                    FAINT));
        }
        return lines;
    }

    AttributedString progress(String name, long done, long total, String detail) {
        return new AttributedStringBuilder()
                .styled(AttributedStyle.BOLD, Terminal.printable(name))
                .append(" " + glyphs.bar(total == 0 ? 1 : (double) done / total, BAR_WIDTH) + " " + done + "/" + total
                        + " " + Terminal.printable(detail))
                .toAttributedString();
    }

    static boolean isBusy(RunView run) {
        return run.status().state() == RunStatus.State.TRAINING || run.status().state() == RunStatus.State.EVALUATING;
    }

    /** A run's history up to a step. */
    List<AttributedString> history(RunView run, long upTo, Optional<Sample> sample) {
        int beside = columns - LABEL_WIDTH - VALUE_WIDTH - SAMPLE_WIDTH - 2;
        int sparkWidth =
                Math.min(MAX_SPARK_WIDTH, beside >= 8 ? beside : Math.max(4, columns - LABEL_WIDTH - VALUE_WIDTH));
        List<String> sparks = histories(run, upTo).entrySet().stream()
                .filter(figure -> !figure.getValue().isEmpty())
                .limit(MAX_SPARKS)
                .map(figure -> Strings.padEnd(
                                Ascii.truncate(Terminal.printable(figure.getKey()), LABEL_WIDTH - 1, ""),
                                LABEL_WIDTH,
                                ' ')
                        + Strings.padEnd(
                                Formats.share(figure.getValue()
                                                .get(figure.getValue().size() - 1)) + " ",
                                VALUE_WIDTH,
                                ' ')
                        + glyphs.sparkline(figure.getValue(), sparkWidth))
                .toList();
        List<AttributedString> drawing = beside >= 8 ? sample.map(this::draw).orElse(List.of()) : List.of();
        return IntStream.range(0, Math.max(sparks.size(), drawing.size()))
                .mapToObj(row -> new AttributedStringBuilder()
                        .append(Strings.padEnd(
                                row < sparks.size() ? sparks.get(row) : "",
                                LABEL_WIDTH + VALUE_WIDTH + sparkWidth + 2,
                                ' '))
                        .append(row < drawing.size() ? drawing.get(row) : AttributedString.EMPTY)
                        .toAttributedString())
                .toList();
    }

    /** The loss, the headline figures, and other evaluators' figures that have no labels. */
    private static Map<String, List<Double>> histories(RunView run, long upTo) {
        Function<List<Reading>, List<Double>> values = readings -> readings.stream()
                .filter(reading -> reading.step() <= upTo && reading.isFinal())
                .map(Reading::value)
                .toList();
        Map<String, List<Double>> histories = new LinkedHashMap<>();
        histories.put(
                "loss", run.curve().losses().asList().subList(0, run.curve().pointsUpTo(upTo)));
        FIGURES.forEach((label, metric) -> histories.put(
                metric.equals(Published.HELD_OUT_COMPLETION) ? label + puzzlesOf(run.readings(metric), upTo) : label,
                values.apply(run.readings(metric))));
        for (Scorecards.Source source : run.cards().sources()) {
            if (!BuiltIn.EVALUATORS.contains(source.evaluator())) {
                run.cards().history(source.recipe(), source.evaluator()).lastEntry().getValue().metrics().stream()
                        .filter(metric -> metric.labels().isEmpty())
                        .forEach(metric -> histories.putIfAbsent(
                                metric.name(),
                                values.apply(run.cards().readings(source.recipe(), source.evaluator(), metric))));
            }
        }
        return histories;
    }

    private static String puzzlesOf(List<Reading> readings, long upTo) {
        return Streams.findLast(readings.stream().filter(reading -> reading.step() <= upTo && reading.isFinal()))
                .map(reading -> reading.figure().getTrials())
                .map(trials -> " of " + Math.round(trials))
                .orElse("");
    }

    /** An object is its shape and then its size, in its colour. Each row is headed by its rules. */
    private List<AttributedString> draw(Sample sample) {
        List<AttributedString> lines = new ArrayList<>();
        for (int row = 0; row < Matrix.ROWS; row++) {
            String rules = sample.verdict().rows().get(row).rules().stream()
                    .map(Rule::label)
                    .collect(joining(", "));
            lines.add(new AttributedString(
                    Strings.padEnd(
                            glyphs.rule() + " " + (rules.isEmpty() ? "no rule" : rules) + " ",
                            SAMPLE_WIDTH,
                            glyphs.rule()),
                    rules.isEmpty() ? FAINT : AttributedStyle.DEFAULT));
            for (int line = 0; line < 3; line++) {
                AttributedStringBuilder text = new AttributedStringBuilder();
                for (int column = 0; column < 9; column++) {
                    text.append(object(sample.matrix(), 3 * row + column / 3, 3 * line + column % 3))
                            .append(column % 3 == 2 ? "   " : " ");
                }
                lines.add(text.toAttributedString());
            }
        }
        return lines;
    }

    private AttributedString object(Matrix matrix, int panel, int slot) {
        int shape = matrix.value(panel, slot, Channel.SHAPE);
        if (!matrix.isWellFormed(panel, slot)) {
            return new AttributedString("? ");
        }
        return shape == Matrix.EMPTY
                ? new AttributedString(glyphs.empty() + " ", FAINT)
                : new AttributedString(
                        glyphs.shapes().charAt(shape) + String.valueOf(matrix.value(panel, slot, Channel.SIZE)),
                        AttributedStyle.DEFAULT.foreground(COLOURS.get(matrix.value(panel, slot, Channel.COLOUR))));
    }
}
