package org.ravenstream.dashboard.web;

import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.dashboard.Chromium;
import org.ravenstream.dashboard.Stage;

/** What the tests of the page share: real Chromium, on a real broker. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class InBrowser {
    private final List<String> errors = new ArrayList<>();
    Stage stage;
    private Chromium browser;
    Dashboard dashboard;
    Page page;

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

    Stage.Script run(String name) {
        return stage.run(name, 1000, 1000, Map.of());
    }

    void visit(String state) {
        page.navigate(dashboard.link() + "#" + state);
    }

    Locator labelled(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
    }

    Locator chart(String id) {
        return page.locator("[data-chart='" + id + "']");
    }

    /** Reads a plot's last point as a user of the keyboard would. */
    void awaitLastPoint(Locator chart, String text) {
        await().pollInSameThread().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            chart.locator(".plot").blur();
            chart.locator(".plot").press("ArrowRight");
            Assertions.assertThat(chart.locator(".tip").textContent()).contains(text);
        });
    }
}
