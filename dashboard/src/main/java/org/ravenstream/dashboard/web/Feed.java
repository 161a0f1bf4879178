package org.ravenstream.dashboard.web;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.runs.view.WorkerListing;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Folds the log on a thread of its own, and offers the newest state to any thread without ever making one wait. */
final class Feed implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Feed.class);
    private static final Duration REFRESH_INTERVAL = Duration.ofMillis(400);
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(3);

    /** The version rises whenever anything else changes. It starts from the clock, so a restart repeats none. */
    record Edition(long version, List<RunView> runs, List<WorkerListing> workers) {
        private List<?> fingerprint() {
            return List.of(
                    workers,
                    runs.stream()
                            .map(run -> List.of(run.id(), run.revision(), run.status()))
                            .toList());
        }
    }

    private final EventLog log;
    private final StopSignal stop = new StopSignal();
    private final Thread folding = new Thread(this::keepFolding, "dashboard-feed");
    private volatile Optional<Edition> newest = Optional.empty();
    private volatile String trouble = "";
    private volatile boolean isComplete;
    private final AtomicBoolean isAskedAbout = new AtomicBoolean();

    Feed(EventLog log) {
        this.log = log;
        for (Thread thread : List.of(folding, new Thread(this::keepChecking, "dashboard-check"))) {
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** Empty until the log has been read once. */
    Optional<Edition> newest() {
        return newest;
    }

    /** Why the log cannot be read; empty if it can. */
    String trouble() {
        isAskedAbout.set(true);
        return trouble;
    }

    /** Whether the newest edition has all that was in the log when this was closed. */
    boolean isComplete() {
        return isComplete;
    }

    private void keepFolding() {
        do {
            try (LiveLog live = new LiveLog(log)) {
                while (!stop.isRaised()) {
                    publish(live);
                    long next = System.nanoTime() + REFRESH_INTERVAL.toNanos();
                    live.awaitNews(stop);
                    live.await(() -> stop.isRaised() || System.nanoTime() > next);
                }
                live.catchUp();
                publish(live);
                isComplete = true;
            } catch (RuntimeException e) {
                LOG.info("the dashboard will read the log again", e);
            }
        } while (!stop.await(CHECK_INTERVAL));
    }

    private void publish(LiveLog live) {
        Optional<Edition> last = newest;
        Edition next = new Edition(
                last.map(Edition::version).orElseGet(System::currentTimeMillis) + 1,
                live.views(),
                WorkerListing.of(live.state().workers(), Instant.now()));
        if (last.filter(known -> known.fingerprint().equals(next.fingerprint())).isEmpty()) {
            newest = Optional.of(next);
        }
    }

    /** A consumer waits in silence through an outage, so somebody has to ask, if a page wants to know. */
    private void keepChecking() {
        while (!stop.await(CHECK_INTERVAL)) {
            if (!isAskedAbout.getAndSet(false) && trouble.isEmpty()) {
                continue;
            }
            try {
                log.checkReachable();
                trouble = "";
            } catch (RuntimeException e) {
                trouble = Reasons.of(e);
            }
        }
    }

    /** Reads the log to its end first, unless that takes long. */
    @Override
    public void close() {
        stop.raise();
        Uninterruptibles.joinUninterruptibly(folding, Duration.ofSeconds(3));
    }
}
