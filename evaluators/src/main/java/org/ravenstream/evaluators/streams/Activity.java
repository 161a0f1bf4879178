package org.ravenstream.evaluators.streams;

import java.time.Duration;
import org.apache.kafka.streams.processor.api.ProcessingContext;

/** When an application last had something to do. Its processors find this among its settings. */
final class Activity {
    static final String SETTING = "ravenstream.activity";

    /** Longer than any chore's interval, and than the interval between commits. */
    private static final Duration LULL = Duration.ofMillis(1500);

    private volatile long last = System.nanoTime();

    static Activity of(ProcessingContext context) {
        return (Activity) context.appConfigs().getOrDefault(SETTING, new Activity());
    }

    void note() {
        last = System.nanoTime();
    }

    boolean hasCeased() {
        return System.nanoTime() - last > LULL.toNanos();
    }
}
