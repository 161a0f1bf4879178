package org.ravenstream.models.training;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.LongFunction;
import org.ravenstream.models.tensor.Array;

/** Gives each step's inputs in turn. Helper threads can prepare them ahead, so that a GPU does not wait for them. */
final class InputQueue implements AutoCloseable {
    private final LongFunction<Callable<Map<String, Array>>> workFor;
    private final int helpers;
    private final ExecutorService executor;
    private final Deque<Future<Map<String, Array>>> ahead = new ArrayDeque<>();
    private long lastOrdered;

    /**
     * @param workFor called in the learner's thread, for the steps after {@code start} in order
     * @param helpers with none, the learner's thread does the work when it needs the result
     */
    InputQueue(long start, int helpers, LongFunction<Callable<Map<String, Array>>> workFor) {
        this.workFor = workFor;
        this.helpers = helpers;
        lastOrdered = start;
        executor = helpers == 0
                ? MoreExecutors.newDirectExecutorService()
                : Executors.newFixedThreadPool(
                        helpers,
                        new ThreadFactoryBuilder()
                                .setNameFormat("inputs-%d")
                                .setDaemon(true)
                                .build());
    }

    Map<String, Array> next() {
        while (ahead.size() <= helpers) {
            ahead.add(executor.submit(workFor.apply(++lastOrdered)));
        }
        try {
            return requireNonNull(Uninterruptibles.getUninterruptibly(ahead.remove()));
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e.getCause());
        }
    }

    /** No helper is interrupted, since that would close a file that it reads. */
    @Override
    public void close() {
        ahead.forEach(unwanted -> unwanted.cancel(false));
        executor.shutdown();
    }
}
