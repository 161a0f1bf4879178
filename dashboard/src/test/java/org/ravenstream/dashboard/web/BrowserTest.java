package org.ravenstream.dashboard.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.BoundingBox;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.dashboard.Chromium;
import org.ravenstream.dashboard.Stage;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.runs.service.Presence;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.schemas.Topics;

/** The page in real Chromium, on a real broker. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@EnabledIfSystemProperty(
        named = Chromium.PROPERTY,
        matches = ".+",
        disabledReason = "no browser: give -Draven.chromium=PATH")
class BrowserTest {
    private final List<String> errors = new ArrayList<>();
    private Stage stage;
    private Chromium browser;
    private Dashboard dashboard;
    private Page page;

    @BeforeAll
    void start(@TempDir Path directory) throws IOException {
        PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
        stage = new Stage(directory);
        dashboard = stage.serve(0);
        browser = new Chromium();
    }

    @AfterAll
    void stop() {
        browser.close();
        dashboard.close();
        stage.close();
    }

    @BeforeEach
    void openAPage() {
        page = browser.open();
        page.onPageError(errors::add);
    }

    @AfterEach
    void noScriptFailed() {
        page.close();
        Assertions.assertThat(errors).isEmpty();
    }

    @Test
    void aPointArrivesLiveAndLeavesTheZoomAlone() {
        Stage.Script run = run("live");
        run.train(0, 500, step -> 2);
        run.sampled(0, 0);
        visit("run=live");
        Locator loss = chart("loss");
        awaitLastPoint(loss, "2\nstep 500");
        BoundingBox box = loss.locator(".u-over").boundingBox();
        page.mouse().move(box.x + 0.2 * box.width, box.y + 50);
        page.mouse().down();
        page.mouse().move(box.x + 0.4 * box.width, box.y + 50);
        page.mouse().up();
        assertThat(loss.getByText("Reset zoom")).isVisible();
        String zoomed = page.url();

        run.train(500, 1000, step -> 1);
        run.sampled(1000, 8);
        awaitLastPoint(chart("c3"), "0.5 [0.45, 0.55]\nstep 1,000");
        page.reload();
        assertThat(page).hasURL(zoomed);
        awaitLastPoint(loss, "2\nstep 2");
        loss.getByText("Reset zoom").click();
        awaitLastPoint(loss, "1\nstep 1,000");
    }

    @Test
    void aClickOnACurveOrACellReachesItsSamples() {
        Stage.Script run = run("clicked");
        run.sampled(0, 0);
        run.sampled(1000, 8);
        visit("run=clicked");
        awaitLastPoint(chart("c3"), "step 1,000");
        BoundingBox spot = chart("c3").locator(".spot").boundingBox();
        page.mouse().click(spot.x + spot.width / 2 - 2, spot.y + spot.height / 2);
        assertThat(page.locator(".sample")).hasCount(8);
        assertThat(page.locator(".sample .badge.c3")).hasCount(8);
        page.getByLabel("Verdict").selectOption("");
        assertThat(page.locator(".sample")).hasCount(16);

        page.getByText("Rules").first().click();
        chart("rules-c3:clicked").getByLabel("shape progression+1:").click();
        assertThat(page.locator(".sample .rows").first()).hasText("shape progression+1".repeat(3));
        page.getByText("Follow").first().click();
        assertThat(page.locator(".sample h2")).containsText(new String[] {"Step 0", "Step 1,000"});
    }

    @Test
    void answersShowTheirPuzzlesChoicesAndCodes() {
        stage.answered("chooser");
        visit("view=answers&run=chooser");

        assertThat(page.locator(".answer")).hasCount(12);
        assertThat(page.locator(".answer").first().locator("img")).hasCount(16 + 6);
        assertThat(page.locator(".answer .chosen.true")).hasCount(6);
        page.waitForFunction("document.querySelector('.answer img').naturalWidth === 160");
        page.getByText("More answers").click();
        assertThat(page.locator(".answer")).hasCount(8);
        page.getByLabel("Verdict").selectOption("wrong");
        assertThat(page.locator(".answer .badge.wrong")).hasCount(10);
        page.getByLabel("Rule", new Page.GetByLabelOptions().setExact(true)).selectOption("<b>size</b> constant");
        assertThat(page.locator(".answer .note")).hasText(new String[] {"center, <b>size</b> constant"});

        page.getByText("Rules").first().click();
        assertThat(chart("rules-accuracy:chooser").locator("td")).hasText(".50");
        assertThat(chart("codes-rules:chooser").locator("td")).hasText(new String[] {".75", ".25"});
        page.getByText("Learning").first().click();
        awaitLastPoint(chart("accuracy"), "step 0");
        assertThat(chart("c3")).hasCount(0);
    }

    @Test
    void theSliderPlaysTheCheckpoints() {
        Stage.Script run = run("played");
        run.sampled(0, 0);
        run.sampled(1000, 8);
        visit("view=rules&run=played&step=0");
        assertThat(chart("rules-c3:played").locator("h2")).hasText("played: C3 by rule, step 0");
        assertThat(chart("rules-c3:played").locator(".framed")).hasCount(5);
        page.locator("main button", new Page.LocatorOptions().setHasText("Play"))
                .click();
        assertThat(chart("rules-c3:played").locator("h2")).hasText("played: C3 by rule, step 1000");
    }

    @Test
    void aResumedRunHasOneCurve() {
        Stage.Script run = run("resumed");
        run.train(0, 900, step -> 3);
        visit("run=resumed");
        awaitLastPoint(chart("loss"), "3\nstep 900");

        run.attempt("another", 500);
        run.train(500, 510, step -> 2);
        awaitLastPoint(chart("loss"), "2\nstep 510");
        page.keyboard().press("ArrowLeft");
        assertThat(chart("loss").locator(".tip")).containsText("3 step 500");
        assertThat(chart("loss").locator(".legend li")).hasCount(1);
    }

    @Test
    void thePageSaysWhenItsServerIsGoneAndCatchesUpOnceItIsBack() {
        Stage.Script run = run("restarted");
        run.sampled(0, 0);
        visit("run=restarted");
        awaitLastPoint(chart("c3"), "step 0");

        int port = dashboard.address().getPort();
        dashboard.close();
        assertThat(page.locator("#trouble")).containsText("The connection is lost");
        run.sampled(1000, 8);
        dashboard = stage.serve(port);
        awaitLastPoint(chart("c3"), "step 1,000");
        assertThat(page.locator("#trouble")).isHidden();
    }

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
                stage.log("empty"), new Access(Access.LOOPBACK, OptionalInt.of(0), List.of(), Stage.TOKEN, false))) {
            page.navigate(empty.link());
            assertThat(page.locator("main")).containsText("Start one with raven demo");
        }
    }

    private Stage.Script run(String name) {
        return stage.run(name, 1000, 1000, Map.of());
    }

    private void visit(String state) {
        page.navigate(dashboard.link() + "#" + state);
    }

    private Locator chart(String id) {
        return page.locator("[data-chart='" + id + "']");
    }

    /** Reads a plot's last point as a user of the keyboard would. */
    private void awaitLastPoint(Locator chart, String text) {
        await().pollInSameThread().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            chart.locator(".plot").blur();
            chart.locator(".plot").press("ArrowRight");
            Assertions.assertThat(chart.locator(".tip").textContent()).contains(text);
        });
    }
}
