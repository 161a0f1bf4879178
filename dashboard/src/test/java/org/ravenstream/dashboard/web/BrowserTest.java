package org.ravenstream.dashboard.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.Route;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.dashboard.Chromium;
import org.ravenstream.dashboard.Stage;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.runs.service.Presence;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.schemas.Topics;

/** The page as a whole: its address, its connection and its layout. */
@Chromium.Needed
class BrowserTest extends InBrowser {
    @Test
    void aRunWhoseTrainerLeavesStopsLookingAlive() {
        Stage.Script run = run("abandoned");
        try (Presence trainer = new Presence(stage.log(), Role.TRAINER)) {
            run.attempt(trainer.id(), 0);
            visit("view=runs&filter=abandoned");
            assertThat(page.locator("main .state")).hasText("training");
        }
        assertThat(page.locator("main .state")).hasText("interrupted");
    }

    @Test
    void aRunOrMetricNamedLikeMarkupStaysText() {
        String markup = "<img src=x onerror=\"throw 'ran'\">";
        Stage.Script run = stage.run(markup, 1000, 1000, Map.of(markup, markup));
        run.sampled(0, 4);
        run.publish(
                Stage.GENERATE, markup, 0, 0.5, Stream.of(Metric.named(markup).with(markup, markup)));
        stage.log().publish(Topics.RUNS, RunEvents.failed(run.id, 1, markup, 0));
        for (String view : List.of("runs", "learning", "rules", "samples", "metrics")) {
            visit("view=" + view + "&run=" + URLEncoder.encode(markup, UTF_8));
            assertThat(page.locator("main")).containsText(view.equals("metrics") ? markup + " by " + markup : markup);
            assertThat(page.locator("#body img")).hasCount(0);
        }
        awaitLastPoint(page.locator(".card").first(), markup);
    }

    @Test
    void thePageWorksUnderAProxysPrefix() {
        run("proxied").sampled(0, 4);
        String prefixed = dashboard.address() + "user/me/proxy/8040/";
        List<String> strays = new ArrayList<>();
        page.route("**/*", route -> {
            String url = route.request().url();
            if (!url.startsWith(prefixed)) {
                strays.add(url);
            }
            route.resume(new Route.ResumeOptions()
                    .setUrl(url.replace(prefixed, dashboard.address().toString())));
        });
        page.navigate(prefixed + "?token=" + Stage.TOKEN + "#run=proxied");
        awaitLastPoint(chart("c3"), "0.25");
        Assertions.assertThat(strays).isEmpty();
    }

    @Test
    void anEmptyLogSaysWhatToDo() {
        try (Dashboard empty = new Dashboard(
                stage.log("empty"),
                List.of("--prefix", "empty"),
                new Access(Access.LOOPBACK, OptionalInt.of(0), List.of(), Stage.TOKEN, false))) {
            page.navigate(empty.link());
            assertThat(page.locator("main .command")).hasText("raven demo --prefix empty");
        }
    }

    @Test
    void aLinkShowsTheSameViewAfterItsRunIsRenamedAndAnotherTakesTheName() {
        Stage.Script run = run("before");
        run.sampled(0, 4);
        visit("view=samples&run=before&of=before&verdict=c3&zoom.c3-completion:before=0.1~0.9");
        assertThat(page.locator(".sample")).hasCount(4);
        String link = page.url();
        page.navigate("about:blank");

        stage.log().publish(Topics.RUNS, RunEvents.renamed(run.id, "after"));
        run("before").sampled(0, 9);
        page.navigate(link);

        assertThat(labelled("Run")).hasValue("after");
        assertThat(page.locator(".sample")).hasCount(4);
        page.getByText("Rules").first().click();
        chart("c3-completion:after").scrollIntoViewIfNeeded();
        assertThat(chart("c3-completion:after").getByText("Reset zoom")).isVisible();
        assertThat(chart("rules-c3:before")).hasCount(0);
    }

    @Test
    void thePageSaysWhenItsServerIsLostAndCatchesUpOnceItIsBack() {
        Stage.Script run = run("cut off");
        run.sampled(0, 0);
        visit("run=cut+off");
        awaitLastPoint(chart("c3"), "step 0");

        page.route("**/api/events", Route::abort);
        setHidden(false);
        assertThat(page.locator("#trouble")).containsText("The connection is lost");
        run.sampled(1000, 8);
        page.unroute("**/api/events");
        awaitLastPoint(chart("c3"), "step 1,000");
        assertThat(page.locator("#trouble")).isHidden();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPageWhoseCommandEndsShowsTheFinalStateAndHowToServeItAgain(boolean hidden) {
        Stage.Script run = run("ending-" + hidden);
        run.sampled(0, 0);
        visit("run=ending-" + hidden);
        awaitLastPoint(chart("c3"), "step 0");
        page.waitForResponse("**/api/events", () -> setHidden(hidden));
        int port = dashboard.address().getPort();

        run.sampled(1000, 8);
        stage.log().publish(Topics.RUNS, RunEvents.paused(run.id));
        dashboard.close();
        try {
            setHidden(false);
            assertThat(page.locator("#trouble")).containsText("this is the final state");
            assertThat(page.locator("#trouble .command"))
                    .hasText("raven serve dashboard --port " + port + " --allow-host proxy.test --data '/my runs'");
            // This chart was never in sight.
            awaitLastPoint(chart("memorization-rows"), "step 1,000");
            page.getByText("Runs").first().click();
            assertThat(page.locator("tr:has-text('ending-" + hidden + "') .state"))
                    .hasText("paused");
            page.goBack();
            awaitLastPoint(chart("c3"), "step 1,000");
        } finally {
            dashboard = stage.serve(port);
        }
        assertThat(page.locator("#connection")).hasText("Live");
        assertThat(page.locator("#trouble")).isHidden();
    }

    @Test
    void everyViewFitsATablet() {
        Stage.Script run = run("narrow");
        run.train(0, 1000, step -> 1);
        run.sampled(0, 4);
        stage.answered("narrow-answers");
        page.setViewportSize(768, 1024);
        Map.of(
                        "runs",
                        "progress",
                        "learning",
                        "canvas",
                        "rules",
                        ".heatmap",
                        "samples",
                        ".sample",
                        "answers",
                        ".answer",
                        "comparisons",
                        ".empty",
                        "metrics",
                        "canvas")
                .forEach((view, content) -> {
                    page.navigate("about:blank");
                    visit("filter=narrow&run=narrow&run=narrow-answers&view=" + view);
                    assertThat(page.locator("main " + content).first()).isVisible();
                    Assertions.assertThat((List<?>) page.evaluate("""
                            [...document.querySelectorAll("html, nav, .sheet, .card, .controls")]
                              .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.tagName + box.className)
                            """))
                            .as("what overflows in %s", view)
                            .isEmpty();
                    Assertions.assertThat(page.locator("main").boundingBox().width)
                            .isGreaterThan(740);
                });
    }

    /** A headless page is never hidden. Either way, the page connects anew. */
    private void setHidden(boolean hidden) {
        page.evaluate("""
                (value) => {
                  Object.defineProperty(document, "hidden", { value, configurable: true });
                  document.dispatchEvent(new Event("visibilitychange"));
                }""", hidden);
    }
}
