package org.ravenstream.cli.wiring;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.UnavailableException;

/**
 * Turns Ctrl-C and SIGTERM into a request to stop, and holds the JVM open until this is closed. A step may take
 * minutes, so the wait has no limit while the log answers.
 */
public final class Interruption implements AutoCloseable {
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(3);
    /** Long enough for the embedded broker to be restarted. */
    private static final Duration OUTAGE_LIMIT = Duration.ofSeconds(20);

    private final StopSignal requested = new StopSignal();
    private final StopSignal handled = new StopSignal();

    /** Takes a check that throws {@link UnavailableException} while the last events cannot be written. */
    public Interruption(Terminal terminal, Runnable checkReachable) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> holdOpen(terminal, checkReachable)));
    }

    private void holdOpen(Terminal terminal, Runnable checkReachable) {
        if (handled.isRaised()) {
            return;
        }
        terminal.note("Stopping...");
        requested.raise();
        long lastAnswer = System.nanoTime();
        while (!handled.await(CHECK_INTERVAL)) {
            try {
                checkReachable.run();
                lastAnswer = System.nanoTime();
            } catch (UnavailableException e) {
                if (System.nanoTime() - lastAnswer > OUTAGE_LIMIT.toNanos()) {
                    terminal.note("raven: stopped without saving, so training will resume from its last checkpoint: "
                            + e.getMessage());
                    return;
                }
            }
        }
    }

    public void await() {
        awaitOr(() -> false);
    }

    public void awaitOr(BooleanSupplier condition) {
        while (!requested.isRaised() && !condition.getAsBoolean()) {
            requested.await(Duration.ofSeconds(1));
        }
    }

    /** Java says so only by refusing to change its hooks. */
    static boolean isJvmEnding() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException ending) {
            return true;
        }
    }

    public boolean isRequested() {
        return requested.isRaised();
    }

    @Override
    public void close() {
        handled.raise();
    }
}
