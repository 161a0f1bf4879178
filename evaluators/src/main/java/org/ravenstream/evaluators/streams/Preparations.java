package org.ravenstream.evaluators.streams;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.eventlog.datasets.Dataset;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Prepares an evaluator for each dataset off the stream thread, which would lose its transaction if it blocked. */
final class Preparations {
    private static final Logger LOG = LoggerFactory.getLogger(Preparations.class);

    /** A failure stands this long, so that it is shared by the waiting shards but not by a later retry. */
    private static final Duration FAILURE_LIFE = Duration.ofSeconds(5);

    private record Outcome(
            @Nullable Dataset dataset, @Nullable Throwable failure, long nanoTime) {}

    private final Evaluator evaluator;
    private final Function<String, Dataset> datasets;
    private final Executor executor;
    private final Map<String, CompletableFuture<Outcome>> byId = new ConcurrentHashMap<>();

    Preparations(Evaluator evaluator, Function<String, Dataset> datasets, Executor executor) {
        this.evaluator = evaluator;
        this.datasets = datasets;
        this.executor = executor;
    }

    /**
     * The dataset if the evaluator is ready for it, and otherwise empty, with the preparation under way.
     *
     * @throws IllegalStateException if waiting would not help
     */
    Optional<Dataset> ready(String id) {
        CompletableFuture<Outcome> preparation =
                byId.computeIfAbsent(id, unused -> CompletableFuture.supplyAsync(() -> prepare(id), executor));
        if (!preparation.isDone()) {
            return Optional.empty();
        }
        Outcome outcome = preparation.join();
        Throwable failure = outcome.failure();
        if (failure != null && System.nanoTime() - outcome.nanoTime() > FAILURE_LIFE.toNanos()) {
            byId.remove(id);
        } else if (failure != null && !isPassing(failure)) {
            throw new IllegalStateException(Reasons.of(failure), failure);
        }
        return Optional.ofNullable(outcome.dataset());
    }

    /** Has the evaluator drop a deleted dataset, after any preparation that is under way. */
    void forget(String id) {
        CompletableFuture<?> preparation =
                Objects.requireNonNullElse(byId.remove(id), CompletableFuture.completedFuture(id));
        var unused = preparation.thenRun(() -> {
            try {
                evaluator.forget(id);
            } catch (IOException e) {
                LOG.info("{} could not clear its files of dataset {}", evaluator.name(), id, e);
            }
        });
    }

    private Outcome prepare(String id) {
        try {
            Dataset dataset = datasets.apply(id);
            evaluator.prepare(dataset);
            return new Outcome(dataset, null, System.nanoTime());
        } catch (Throwable e) {
            LOG.info("{} could not prepare for dataset {}", evaluator.name(), id, e);
            return new Outcome(null, e, System.nanoTime());
        }
    }

    private static boolean isPassing(Throwable failure) {
        return failure instanceof UnavailableException
                || failure instanceof KafkaException
                || failure instanceof CancellationException;
    }
}
