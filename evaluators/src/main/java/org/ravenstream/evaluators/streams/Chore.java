package org.ravenstream.evaluators.streams;

import java.time.Duration;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.jspecify.annotations.Nullable;

/**
 * Work that a processor repeats only while there is some. A standing timer would not do: after each of its ticks, Kafka
 * Streams commits a transaction, even an empty one.
 */
public final class Chore {
    private final ProcessingContext context;
    private final Duration interval;
    private final Runnable work;
    private final Activity activity;
    private @Nullable Cancellable timer;

    public Chore(ProcessingContext context, Duration interval, Runnable work) {
        this.context = context;
        this.interval = interval;
        this.work = work;
        activity = Activity.of(context);
    }

    public void start() {
        if (timer == null) {
            activity.note();
            timer = context.schedule(interval, PunctuationType.WALL_CLOCK_TIME, unused -> {
                work.run();
                activity.note();
            });
        }
    }

    public void stop() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }
}
