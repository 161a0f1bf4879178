package org.ravenstream.evaluators.streams;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.errors.StreamsException;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DeadLetter;
import org.ravenstream.schemas.events.ShardHeader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Scores one topic's shards. A shard waits in a state store while its dataset is prepared or the evaluator is slow, so
 * that no transaction stays open, which would hold up every reader of {@code metrics}.
 */
final class ShardProcessor implements Processor<String, byte[], String, Message<?>> {
    private static final Logger LOG = LoggerFactory.getLogger(ShardProcessor.class);
    private static final Duration RETRY_INTERVAL = Duration.ofMillis(200);
    private static final Duration PATIENCE = Duration.ofMillis(100);

    /** Scoring that has outlasted our patience. Until it is taken, nothing else here is scored. */
    private record Underway(String key, long offset, CompletableFuture<CheckpointSums.Scored> result) {}

    /** Keeps one retry far shorter than a transaction's timeout. */
    private static final int MAX_SCORED_PER_RETRY = 16;

    /** A record with its origin, which a dead letter needs even after the record has waited. */
    private static final class Arrival {
        private static final int ORIGIN_BYTES = Integer.BYTES + Long.BYTES;

        private final ByteBuffer bytes;

        Arrival(byte[] stored) {
            bytes = ByteBuffer.wrap(stored);
        }

        Arrival(int partition, long offset, byte[] value) {
            bytes = ByteBuffer.allocate(ORIGIN_BYTES + value.length)
                    .putInt(partition)
                    .putLong(offset)
                    .put(value);
        }

        byte[] value() {
            return Arrays.copyOfRange(bytes.array(), ORIGIN_BYTES, bytes.capacity());
        }

        long offset() {
            return bytes.getLong(Integer.BYTES);
        }

        DeadLetter refused(Evaluator evaluator, String topic, String run, String reason) {
            return new DeadLetter(evaluator.name(), topic, bytes.getInt(0), offset(), reason, run, evaluator.version());
        }
    }

    private final Task task;
    private final EvaluatorTopology topology;
    private ProcessorContext<String, Message<?>> context;
    private KeyValueStore<String, byte[]> waiting;
    private CheckpointSums sums;
    private Chore retries;
    private @Nullable Underway underway;

    @SuppressWarnings("NullAway.Init") // Kafka Streams calls init before anything else.
    ShardProcessor(Task task, EvaluatorTopology topology) {
        this.task = task;
        this.topology = topology;
    }

    @Override
    public void init(ProcessorContext<String, Message<?>> context) {
        this.context = context;
        waiting = context.getStateStore(EvaluatorTopology.waitingStore(task));
        sums = new CheckpointSums(
                topology.evaluator(), task, context.getStateStore(EvaluatorTopology.countsStore(task)));
        retries = new Chore(context, RETRY_INTERVAL, this::retryWaiting);
        retries.start();
    }

    /** Kafka Streams revives a failed task with the same processors, and keeps their timers. */
    @Override
    public void close() {
        underway = null;
        retries.stop();
    }

    @Override
    public void process(Record<String, byte[]> record) {
        String key = String.valueOf(record.key());
        if (record.value() == null) {
            // The shard's run is deleted. The tombstone goes on, to clear its means.
            waiting.delete(key);
            sums.countsByShard().delete(key);
            context.forward(new Record<>(key, null, record.timestamp()));
            return;
        }
        var origin = context.recordMetadata().orElseThrow();
        Arrival arrival = new Arrival(origin.partition(), origin.offset(), record.value());
        // A newer record takes the place of one that waits, so that the newest still stands.
        if (underway != null || waiting.get(key) != null || !consume(key, arrival)) {
            waiting.put(key, arrival.bytes.array());
            retries.start();
        }
    }

    /** Takes the result of slow scoring if it has come, unless its shard has been replaced or deleted meanwhile. */
    private void takeUnderway(Underway slow) {
        byte[] stored = waiting.get(slow.key());
        if (stored == null || new Arrival(stored).offset() != slow.offset()) {
            underway = null;
        } else if (slow.result().isDone() && consume(slow.key(), new Arrival(stored))) {
            waiting.delete(slow.key());
        }
    }

    private void retryWaiting() {
        if (underway != null) {
            takeUnderway(underway);
        }
        try (KeyValueIterator<String, byte[]> entries = waiting.all()) {
            if (!entries.hasNext()) {
                retries.stop();
            }
            for (int scored = 0; scored < MAX_SCORED_PER_RETRY && underway == null && entries.hasNext(); ) {
                KeyValue<String, byte[]> entry = entries.next();
                if (consume(entry.key, new Arrival(entry.value))) {
                    waiting.delete(entry.key);
                    scored++;
                }
            }
        }
    }

    /** Scores or refuses a record, unless it must wait. */
    private boolean consume(String key, Arrival arrival) {
        Underway earlier = underway;
        underway = null;
        ShardHeader header = null;
        List<Message<?>> messages;
        try {
            SpecificRecord event = topology.codecs().of(Topics.resultsOf(task)).decode(arrival.value());
            header = Topics.headerOf(event);
            if (topology.isDeleted().test(header.getRun())) {
                return true;
            }
            boolean needsDataset = topology.evaluator().domain() == Domain.MATRICES;
            Optional<Dataset> dataset =
                    needsDataset ? topology.preparations().ready(header.getDataset()) : Optional.empty();
            if (needsDataset && dataset.isEmpty()) {
                return false;
            }
            var result = earlier != null
                    ? earlier.result()
                    : CompletableFuture.supplyAsync(sums.prepare(event, dataset), topology.scoring());
            Optional<CheckpointSums.Scored> scored = awaitBriefly(result);
            if (scored.isEmpty()) {
                underway = new Underway(key, arrival.offset(), result);
                return false;
            }
            messages = sums.add(scored.get());
        } catch (UnavailableException | StreamsException e) {
            throw e; // Not the record's fault: the transaction aborts, and it is read again.
        } catch (RuntimeException e) {
            messages = refusal(arrival, header, e);
        }
        messages.forEach(
                message -> context.forward(new Record<>(message.key(), message, context.currentSystemTimeMs())));
        return true;
    }

    private static <T> Optional<T> awaitBriefly(CompletableFuture<T> result) {
        try {
            return Optional.ofNullable(Uninterruptibles.getUninterruptibly(result, PATIENCE));
        } catch (TimeoutException slow) {
            return Optional.empty();
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            Throwables.throwIfInstanceOf(cause, RuntimeException.class);
            throw new IllegalStateException(cause.toString(), cause);
        }
    }

    private List<Message<?>> refusal(Arrival arrival, @Nullable ShardHeader header, RuntimeException cause) {
        String name = topology.evaluator().name();
        LOG.info("{} refused a shard", name, cause);
        Message<?> letter = Topics.DEAD_LETTERS.message(arrival.refused(
                topology.evaluator(),
                topology.codecs().nameOf(Topics.resultsOf(task)),
                header == null ? "" : header.getRun(),
                Reasons.of(cause)));
        if (header == null || !topology.required()) {
            return List.of(letter);
        }
        String reason = "the " + name + " evaluator cannot use its shard: " + Reasons.of(cause);
        return List.of(letter, Topics.JOBS.message(JobId.of(header).refused(header.getAttempt(), reason)));
    }
}
