package org.ravenstream.dashboard.web;

import com.google.common.collect.Range;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import io.javalin.http.ServiceUnavailableResponse;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.figures.Catalogue;
import org.ravenstream.dashboard.figures.Panel;
import org.ravenstream.dashboard.print.Printer;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.view.EventJson;
import org.ravenstream.runs.view.RunListing;

/** The routes under {@code /api}. All only read. */
record Routes(Feed feed, ShardFinder finder, CommandLines commands) {
    record PanelListing(String id, String title, String note, String whenEmpty, List<String> commands) {}

    void addTo(RoutesConfig routes) {
        SampleRoutes samples = new SampleRoutes(finder, commands);
        json(
                routes,
                "/api/runs",
                query -> query.all().stream().map(RunListing::of).toList());
        json(routes, "/api/workers", query -> newest().workers());
        json(routes, "/api/findings", query -> EventJson.of(query.run().findings()));
        json(
                routes,
                "/api/commands",
                query -> commands.general(query.all(), query.request().req().getLocalPort()));
        json(routes, "/api/views/{view}", this::panels);
        json(routes, "/api/steps/{view}", query -> catalogue(query).steps(query.view()));
        json(routes, "/api/chart.json", query -> ChartJson.of(panel(query).chart(), query.range("from", "to")));
        json(routes, "/api/samples", samples::page);
        json(routes, "/api/follow", samples::follow);
        json(routes, "/api/answers", new AnswerRoute(finder)::page);
        for (Printer.Format format : Printer.Format.values()) {
            routes.get("/api/chart" + format.extension(), request -> download(query(request), format));
        }
        for (Printer.Format format : List.of(Printer.Format.SVG, Printer.Format.CSV)) {
            routes.get("/api/sample" + format.extension(), request -> samples.download(query(request), format));
        }
    }

    private void json(RoutesConfig routes, String path, Function<Query, Object> answer) {
        routes.get(path, request -> request.json(answer.apply(query(request))));
    }

    private Feed.Edition newest() {
        return feed.newest()
                .orElseThrow(
                        () -> new ServiceUnavailableResponse("the log is still being read; try again in a moment"));
    }

    private Query query(Context request) {
        return new Query(request, newest().runs());
    }

    private Catalogue catalogue(Query query) {
        return new Catalogue(query.selection(), finder);
    }

    private List<PanelListing> panels(Query query) {
        return catalogue(query).panels(query.view()).stream()
                .map(panel -> {
                    CommandLines.Hint hint = commands.of(panel.whenEmpty());
                    return new PanelListing(panel.id(), panel.title(), panel.note(), hint.text(), hint.commands());
                })
                .toList();
    }

    private Panel panel(Query query) {
        String id = query.text("id").orElseThrow(() -> Query.missing("id"));
        return catalogue(query)
                .withId(id)
                .orElseThrow(() -> new NotFoundResponse("these runs have no chart '" + id + "'"));
    }

    private void download(Query query, Printer.Format format) throws IOException {
        Printer printer = new Printer(query.whole("width").orElse(Printer.DEFAULT_WIDTH));
        Panel panel = panel(query);
        Chart chart = panel.chart();
        if (chart.isEmpty()) {
            throw new NotFoundResponse(panel.whenEmpty().toString());
        }
        if (chart instanceof Plot plot) {
            chart = plot.within(limits(query, plot.x(), "from", "to"), limits(query, plot.y(), "bottom", "top"));
        }
        printer.write(
                chart, format, Download.of(query.selection(), panel, chart).start(query.request(), format));
    }

    private static Range<Double> limits(Query query, Plot.Axis axis, String low, String high) {
        Range<Double> limits = query.range(low, high);
        if (axis.log() && limits.hasLowerBound() && limits.lowerEndpoint() <= 0) {
            throw new InvalidInputException(low + ": this axis is logarithmic; give more than 0");
        }
        return limits;
    }
}
