package org.ravenstream.dashboard;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import java.nio.file.Path;
import java.util.Map;

/** The Chromium that {@code -Draven.chromium} names. */
public final class Chromium implements AutoCloseable {
    public static final String PROPERTY = "raven.chromium";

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
