package org.ravenstream.eventlog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class StopSignalTest {
    private final StopSignal stop = new StopSignal();

    @Test
    void raisingItEndsAWaitForSomethingElse() {
        CompletableFuture<String> other = new CompletableFuture<>();

        var outcome = stop.awaitOther(
                () -> {
                    new Thread(stop::raise).start();
                    return other.orTimeout(1, TimeUnit.MINUTES).join();
                },
                () -> other.complete("woken"));

        assertThat(outcome).contains("woken");
    }

    @Test
    void noWaitStartsOnceItIsRaised() {
        stop.raise();

        assertThat(stop.awaitOther(() -> "waited", () -> {})).isEmpty();
    }

    @Test
    void aWaitThatHasEndedIsNotWoken() {
        AtomicInteger alarms = new AtomicInteger();
        stop.awaitOther(() -> "waited", alarms::incrementAndGet);

        stop.raise();

        assertThat(alarms).hasValue(0);
    }
}
