package org.ravenstream.dashboard.web;

import com.google.common.util.concurrent.Uninterruptibles;
import io.javalin.http.sse.SseClient;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.ravenstream.eventlog.StopSignal;

/**
 * Tells pages, by server-sent events, that something has changed. Each page has a thread of its own and is told only of
 * the newest state, so one that stalls holds up nobody and nothing piles up for it.
 */
final class Ticks implements AutoCloseable {
    private static final int MAX_PAGES = 200;
    private static final Duration LOOK_INTERVAL = Duration.ofMillis(200);

    /** A page that hears nothing for much longer than this knows that its connection is lost. */
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(3);

    /** How long a command that is ending waits for its open pages. */
    private static final Duration LONGEST_FAREWELL = Duration.ofSeconds(5);

    /**
     * The version is 0 while the log is being read.
     *
     * @param last whether the server stops once its pages have fetched this version and hung up
     */
    record Tick(long version, String trouble, boolean last) {}

    private final Feed feed;
    private final Semaphore places = new Semaphore(MAX_PAGES);
    private final StopSignal stop = new StopSignal();
    private volatile boolean isEnding;

    Ticks(Feed feed) {
        this.feed = feed;
    }

    void serve(SseClient page) {
        if (places.tryAcquire()) {
            page.keepAlive();
            Thread thread = new Thread(() -> keepTelling(page), "dashboard-page");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private void keepTelling(SseClient page) {
        try (page) {
            Tick told = null;
            long toldAt = 0;
            do {
                Tick tick = tick();
                // Only writing shows that a page has hung up.
                if (tick.last() || !tick.equals(told) || System.nanoTime() - toldAt > LONGEST_SILENCE.toNanos()) {
                    page.sendEvent("tick", tick);
                    told = tick;
                    toldAt = System.nanoTime();
                }
            } while (!page.terminated() && !stop.await(LOOK_INTERVAL));
        } finally {
            places.release();
        }
    }

    private Tick tick() {
        boolean last = isEnding;
        String trouble = !last ? feed.trouble() : feed.isComplete() ? "" : "the end of the log could not be read";
        return new Tick(feed.newest().map(Feed.Edition::version).orElse(0L), trouble, last);
    }

    /** Tells the pages that the closed feed's edition is the last, and gives them time to fetch it. */
    @Override
    public void close() {
        isEnding = true;
        if (Uninterruptibles.tryAcquireUninterruptibly(places, MAX_PAGES, LONGEST_FAREWELL)) {
            places.release(MAX_PAGES);
        }
        stop.raise();
    }
}
