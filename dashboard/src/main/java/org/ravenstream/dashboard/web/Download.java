package org.ravenstream.dashboard.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import io.javalin.http.Context;
import io.javalin.http.Header;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Heatmap;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.chart.Point;
import org.ravenstream.dashboard.figures.Panel;
import org.ravenstream.dashboard.figures.Selection;
import org.ravenstream.dashboard.print.Printer;
import org.ravenstream.dashboard.samples.Sample;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.events.Recipe;

/** A file for the browser to save, named by its runs, what it shows, and its step. */
record Download(List<String> parts) {
    private static final int MAX_PART_LENGTH = 48;
    private static final int HASH_LENGTH = 6;

    static Download of(RunView run, Recipe recipe, Sample sample) {
        return new Download(List.of(run.name(), recipe.getId(), "step-" + sample.step(), "sample-" + sample.index()));
    }

    static Download of(Selection selection, Panel panel, Chart chart) {
        List<String> runs =
                selection.members().stream().map(Selection.Member::label).toList();
        List<String> parts = new ArrayList<>(
                runs.contains(panel.subject())
                        ? List.of(panel.subject(), panel.kind())
                        : List.of(String.join("-vs-", runs), panel.id()));
        parts.add("step-" + lastStep(chart));
        if (selection.overSeeds()) {
            parts.add("seeds");
        }
        if (selection.axis() != Selection.Progression.STEP) {
            parts.add(Query.label(selection.axis()));
        }
        if (chart instanceof Plot plot && plot.x().limits().hasLowerBound()) {
            parts.add("zoom-" + Formats.number(plot.x().limits().lowerEndpoint()) + "-to-"
                    + Formats.number(plot.x().limits().upperEndpoint()));
        }
        return new Download(parts);
    }

    private static long lastStep(Chart chart) {
        return chart instanceof Plot plot
                ? plot.series().stream()
                        .flatMap(series -> Stream.of(
                                series.points().get(0),
                                series.points().get(series.points().size() - 1)))
                        .mapToLong(Point::step)
                        .max()
                        .orElse(0)
                : ((Heatmap) chart).step();
    }

    /** Without an extension, and safe in any file system. */
    String name() {
        return parts.stream().map(Download::safe).collect(joining("_"));
    }

    OutputStream start(Context request, Printer.Format format) {
        return request.contentType(format.contentType)
                .header(
                        Header.CONTENT_DISPOSITION,
                        "attachment; filename*=UTF-8''" + URLEncoder.encode(name(), UTF_8) + format.extension())
                .outputStream();
    }

    /** The runs of a sweep differ at the ends of their names, so what is cut off lives on in a hash. */
    private static String safe(String part) {
        String plain = part.replaceAll("[^\\p{L}\\p{N}.]+", "-").replaceAll("^[.-]+|[.-]+$", "");
        if (!plain.isEmpty() && plain.codePointCount(0, plain.length()) <= MAX_PART_LENGTH) {
            return plain;
        }
        String hash = Hashing.sha256().hashString(part, UTF_8).toString().substring(0, HASH_LENGTH);
        return plain.isEmpty()
                ? hash
                : plain.substring(0, plain.offsetByCodePoints(0, MAX_PART_LENGTH - HASH_LENGTH - 1)) + "-" + hash;
    }
}
