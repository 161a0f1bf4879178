package org.ravenstream.eventlog;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;

/** Asks services to finish in good order. Unlike an interrupt, it leaves them able to write a last event. */
public final class StopSignal {
    private final CountDownLatch latch = new CountDownLatch(1);

    public void raise() {
        latch.countDown();
    }

    public boolean isRaised() {
        return latch.getCount() == 0;
    }

    /** Waits for the signal at most this long, and says whether it came. */
    public boolean await(Duration patience) {
        return Uninterruptibles.awaitUninterruptibly(latch, patience);
    }

    public void throwIfRaised() {
        if (isRaised()) {
            throw new CancellationException();
        }
    }
}
