package org.ravenstream.eventlog.kafka;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.ravenstream.eventlog.RefusedException;

/** Keeps the first refusal that any thread of a connection meets, so that the thread of the command can end with it. */
final class Refusals {
    private final String who;
    private final AtomicReference<RefusedException> first = new AtomicReference<>();

    Refusals(String bootstrap) {
        who = "the Kafka broker at " + bootstrap + " refused us";
    }

    <T> T watching(Supplier<T> request) {
        try {
            return request.get();
        } catch (RuntimeException e) {
            throwIfBehind(e);
            throw e;
        }
    }

    void watch(Runnable request) {
        watching(() -> {
            request.run();
            return true;
        });
    }

    void throwIfBehind(Throwable failure) {
        RefusedException.behind(failure, who).ifPresent(refusal -> {
            first.compareAndSet(null, refusal);
            throw refusal;
        });
    }

    Optional<RefusedException> first() {
        return Optional.ofNullable(first.get());
    }
}
