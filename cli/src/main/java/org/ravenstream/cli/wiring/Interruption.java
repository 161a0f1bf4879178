package org.ravenstream.cli.wiring;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.concurrent.CountDownLatch;
import org.ravenstream.eventlog.service.StopSignal;

/** Turns Ctrl-C and SIGTERM into a request to stop, and holds the JVM open until this is closed. */
final class Interruption implements AutoCloseable {
    private final StopSignal requested = new StopSignal();
    private final CountDownLatch handled = new CountDownLatch(1);

    Interruption() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            requested.raise();
            Uninterruptibles.awaitUninterruptibly(handled);
        }));
    }

    boolean isRequested() {
        return requested.isRaised();
    }

    @Override
    public void close() {
        handled.countDown();
    }
}
