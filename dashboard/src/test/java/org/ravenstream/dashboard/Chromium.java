package org.ravenstream.dashboard;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The Chromium that {@code -Draven.chromium} names. */
public final class Chromium implements AutoCloseable {
    public static final String PROPERTY = "raven.chromium";

    /** Marks tests that are skipped without one. */
    @Retention(RetentionPolicy.RUNTIME)
    @EnabledIfSystemProperty(
            named = PROPERTY,
            matches = ".+",
            disabledReason = "no browser: give -Draven.chromium=PATH")
    public @interface Needed {}

    private final Playwright playwright =
            Playwright.create(new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
    private final Browser browser = playwright
            .chromium()
            .launch(new BrowserType.LaunchOptions().setExecutablePath(Path.of(System.getProperty(PROPERTY))));

    /** A laptop's window, with nothing cached. */
    public Page open() {
        return browser.newPage(new Browser.NewPageOptions().setViewportSize(1366, 768));
    }

    @Override
    public void close() {
        playwright.close();
    }
}
