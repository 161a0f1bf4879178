package org.ravenstream.eventlog;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/** Asks services to finish in good order. Unlike an interrupt, it leaves them able to write a last event. */
public final class StopSignal {
    private final CountDownLatch latch = new CountDownLatch(1);
    private final List<Runnable> alarms = new CopyOnWriteArrayList<>();

    public void raise() {
        latch.countDown();
        alarms.forEach(Runnable::run);
    }

    public boolean isRaised() {
        return latch.getCount() == 0;
    }

    /** Waits for the signal at most this long, and says whether it came. */
    public boolean await(Duration patience) {
        return Uninterruptibles.awaitUninterruptibly(latch, patience);
    }

    /** Waits for something else, unless the signal has come. If it comes meanwhile, {@code alarm} must end the wait. */
    <T> Optional<T> awaitOther(Supplier<T> wait, Runnable alarm) {
        alarms.add(alarm);
        try {
            return isRaised() ? Optional.empty() : Optional.of(wait.get());
        } finally {
            alarms.remove(alarm);
        }
    }

    public void throwIfRaised() {
        if (isRaised()) {
            throw new CancellationException();
        }
    }
}
