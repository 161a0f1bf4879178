package org.ravenstream.dashboard.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Range;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.NotFoundResponse;
import io.javalin.http.ServiceUnavailableResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Plot;
import org.ravenstream.dashboard.figures.Catalogue;
import org.ravenstream.dashboard.figures.Panel;
import org.ravenstream.dashboard.print.Printer;
import org.ravenstream.dashboard.samples.Hits;
import org.ravenstream.dashboard.samples.Sample;
import org.ravenstream.dashboard.samples.SampleBrowser;
import org.ravenstream.dashboard.samples.SampleFilter;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.state.JobPlan;
import org.ravenstream.runs.view.EventJson;
import org.ravenstream.runs.view.RecipeLabels;
import org.ravenstream.runs.view.RunListing;
import org.ravenstream.schemas.Task;

/** The routes under {@code /api}. All only read. */
record Routes(Feed feed, ShardFinder finder) {
    private static final int PAGE_SIZE = 24;

    record PanelListing(String id, String title, String note, String whenEmpty) {}

    record RecipeChoice(String id, String label) {}

    record SamplePage(
            String recipe,
            boolean freshNoise,
            List<RecipeChoice> recipes,
            List<String> rules,
            List<Long> steps,
            @Nullable Long step,
            List<SampleJson> samples,
            @Nullable Integer next) {}

    void addTo(RoutesConfig routes) {
        AnswerRoute answers = new AnswerRoute(finder);
        json(
                routes,
                "/api/runs",
                query -> query.all().stream().map(RunListing::of).toList());
        json(routes, "/api/workers", query -> newest().workers());
        json(routes, "/api/findings", query -> EventJson.of(query.run().findings()));
        json(routes, "/api/views/{view}", this::view);
        json(routes, "/api/chart.json", query -> ChartJson.of(panel(query).chart(), query.zoom()));
        json(routes, "/api/samples", this::samples);
        json(routes, "/api/answers", answers::page);
        json(routes, "/api/follow", query -> SampleJson.of(browser(query).follow(query.index())));
        for (Printer.Format format : Printer.Format.values()) {
            routes.get("/api/chart" + format.extension(), request -> download(request, format));
        }
        routes.get("/api/sample.svg", request -> {
            Sample sample = sample(request);
            attach(request, nameOf(sample), Printer.Format.SVG)
                    .write(sample.svg().getBytes(UTF_8));
        });
        routes.get("/api/sample.csv", request -> {
            Sample sample = sample(request);
            sample.writeCsv(attach(request, nameOf(sample), Printer.Format.CSV));
        });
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

    private List<PanelListing> view(Query query) {
        Catalogue catalogue = new Catalogue(query.selection(), finder);
        return catalogue.panels(Query.parse("view", query.request().pathParam("view"), Catalogue.View.class)).stream()
                .map(panel -> new PanelListing(panel.id(), panel.title(), panel.note(), panel.whenEmpty()))
                .toList();
    }

    private Panel panel(Query query) {
        String id = query.text("id").orElseThrow(() -> Query.missing("id"));
        return new Catalogue(query.selection(), finder)
                .withId(id)
                .orElseThrow(() -> new NotFoundResponse("these runs have no chart '" + id + "'"));
    }

    private void download(Context request, Printer.Format format) throws IOException {
        Query query = query(request);
        Printer printer = new Printer(query.whole("width").orElse(Printer.DEFAULT_WIDTH));
        Panel panel = panel(query);
        Chart chart = panel.chart();
        if (chart.isEmpty()) {
            throw new NotFoundResponse(panel.whenEmpty());
        }
        chart = chart instanceof Plot plot ? plot.within(query.zoom(), Range.all()) : chart;
        printer.write(chart, format, attach(request, panel.fileName(), format));
    }

    private SampleBrowser browser(Query query) {
        return new SampleBrowser(
                finder, query.run(), query.recipe(query.run(), Set.of(Task.GENERATE, Task.COMPLETE), "samples"));
    }

    private SamplePage samples(Query query) {
        SampleBrowser browser = browser(query);
        JobPlan plan = browser.run().plan();
        SampleFilter filter = query.filter();
        List<Long> steps = browser.steps();
        Optional<Long> step = query.stepAmong(steps).or(browser::usualStep);
        Hits<Sample> page =
                browser.page(step.orElse(-1L), filter, query.whole("start").orElse(0), PAGE_SIZE);
        return new SamplePage(
                browser.recipe().getId(),
                browser.recipe().getFreshNoise(),
                Stream.of(Task.GENERATE, Task.COMPLETE)
                        .flatMap(task -> plan.recipes(task).stream())
                        .map(recipe -> new RecipeChoice(
                                recipe.getId(), recipe.getTask() + ": " + RecipeLabels.brief(plan, recipe)))
                        .toList(),
                Rule.ALL.stream()
                        .map(rule -> rule.label() + (browser.run().heldOut().contains(rule) ? " (held out)" : ""))
                        .toList(),
                steps,
                step.orElse(null),
                SampleJson.of(page.items()),
                page.next().orElse(null));
    }

    private Sample sample(Context request) {
        Query query = query(request);
        return browser(query)
                .at(query.step().orElseThrow(() -> Query.missing("step")), query.index())
                .orElseThrow(() -> new NotFoundResponse("that checkpoint has no such sample"));
    }

    private static String nameOf(Sample sample) {
        return "step-" + sample.step() + "-sample-" + sample.index();
    }

    private static OutputStream attach(Context request, String name, Printer.Format format) {
        return request.contentType(format.contentType)
                .header(
                        Header.CONTENT_DISPOSITION,
                        "attachment; filename*=UTF-8''" + URLEncoder.encode(name, UTF_8) + format.extension())
                .outputStream();
    }
}
