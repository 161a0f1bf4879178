package org.ravenstream.dashboard.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.dashboard.advice.Replays;
import org.ravenstream.dashboard.print.Printer;
import org.ravenstream.dashboard.samples.Count;
import org.ravenstream.dashboard.samples.Hits;
import org.ravenstream.dashboard.samples.RuleChoice;
import org.ravenstream.dashboard.samples.Sample;
import org.ravenstream.dashboard.samples.SampleBrowser;
import org.ravenstream.dashboard.samples.SampleFilter;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;

/** The routes that give generated matrices and completions. */
record SampleRoutes(ShardFinder finder, CommandLines commands) {
    private static final int PAGE_SIZE = 24;

    record RuleOption(String id, String label) {}

    /** The advice is for a run that has no samples at all. */
    record SamplePage(
            @JsonUnwrapped Shelf.Place place,
            CommandLines.Hint whenEmpty,
            boolean freshNoise,
            List<RuleOption> rules,
            List<Count> counts,
            List<SampleJson> samples,
            @Nullable Integer next) {}

    SamplePage page(Query query) {
        RunView run = query.run();
        SampleFilter filter = new SampleFilter(
                rules(query), query.choice("verdict", Sample.Grade.class), query.choice("copy", Sample.Copy.class));
        int start = query.whole("start").orElse(0);
        Shelf shelf = shelf(run);
        Optional<Shelf.Entry> recipe = shelf.nearest(query.text("recipe"));
        Optional<SampleBrowser> browser = recipe.map(entry -> browser(run, entry));
        Optional<Long> step = recipe.flatMap(entry -> query.step().flatMap(entry::nearest))
                .or(() -> browser.flatMap(SampleBrowser::usualStep));
        Hits<Sample> hits = step.map(at -> browser.orElseThrow().page(at, filter, start, PAGE_SIZE))
                .orElseGet(Hits::none);
        return new SamplePage(
                shelf.place(recipe, step),
                commands.of(Replays.toDraw(Task.GENERATE, List.of(run))),
                browser.filter(own -> own.recipe().getFreshNoise()).isPresent(),
                RuleChoice.all(run).stream()
                        .map(choice -> new RuleOption(choice.id(), choice.label()))
                        .toList(),
                step.map(at -> browser.orElseThrow().counts(at, filter.rules())).orElse(List.of()),
                SampleJson.of(hits.items(), filter.rules()),
                hits.next().orElse(null));
    }

    List<SampleJson> follow(Query query) {
        return SampleJson.of(exactly(query).follow(query.index()), rules(query));
    }

    void download(Query query, Printer.Format format) throws IOException {
        SampleBrowser browser = exactly(query);
        Sample sample = browser.at(query.step().orElseThrow(() -> Query.missing("step")), query.index())
                .orElseThrow(() -> new NotFoundResponse("that checkpoint has no such sample"));
        OutputStream out = Download.of(browser.run(), browser.recipe(), sample).start(query.request(), format);
        if (format == Printer.Format.CSV) {
            sample.writeCsv(out);
        } else {
            out.write(sample.svg().getBytes(UTF_8));
        }
    }

    private static RuleChoice rules(Query query) {
        return RuleChoice.withId(query.text("rule").orElse(""), query.run());
    }

    private Shelf shelf(RunView run) {
        return Shelf.of(
                run, List.of(Task.GENERATE, Task.COMPLETE), recipe -> new SampleBrowser(finder, run, recipe).steps());
    }

    private SampleBrowser browser(RunView run, Shelf.Entry entry) {
        return new SampleBrowser(finder, run, run.plan().recipe(entry.id()).orElseThrow());
    }

    /** One sample has no stand-in from another recipe. */
    private SampleBrowser exactly(Query query) {
        RunView run = query.run();
        Optional<String> id = query.text("recipe");
        return shelf(run)
                .nearest(id)
                .filter(entry -> id.orElse(entry.id()).equals(entry.id()))
                .map(entry -> browser(run, entry))
                .orElseThrow(() -> new NotFoundResponse("'" + run.name() + "' has no recipe "
                        + id.orElse("that draws matrices") + "; the route samples lists those that it has"));
    }
}
