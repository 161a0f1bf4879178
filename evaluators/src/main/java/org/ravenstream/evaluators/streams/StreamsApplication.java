package org.ravenstream.evaluators.streams;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.runs.service.Presence;
import org.ravenstream.runs.service.Role;

/**
 * Runs a topology exactly once, in a consumer group of its own.
 *
 * @param stateDirectory a cache, which is rebuilt from the log if it is deleted
 */
public record StreamsApplication(KafkaLog log, String name, int version, Path stateDirectory) {

    /** Runs from when it is needed until stopped, and meanwhile keeps a reader of other topics current. */
    public void run(Topology topology, LogReader reader, BooleanSupplier isNeeded, StopSignal stop) throws IOException {
        try (Presence presence = new Presence(log, Role.EVALUATOR)) {
            reader.catchUp();
            presence.setWork(name);
            while (!stop.isRaised() && !isNeeded.getAsBoolean()) {
                reader.awaitNews(stop);
            }
            if (!stop.isRaised()) {
                stream(topology, reader, stop);
            }
        }
    }

    private void stream(Topology topology, LogReader reader, StopSignal stop) throws IOException {
        // Kafka Streams fails if another application creates this at the same moment.
        Files.createDirectories(stateDirectory);
        Activity activity = new Activity();
        KafkaStreams streams =
                new KafkaStreams(topology, new StreamsConfig(settings(activity)), new DozingClients(activity));
        AtomicReference<Throwable> failure = new AtomicReference<>();
        streams.setUncaughtExceptionHandler(cause -> {
            failure.set(cause);
            return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        });
        try {
            streams.start();
            while (!stop.isRaised()) {
                reader.awaitNews(stop);
                Throwable cause = failure.get();
                if (cause != null) {
                    log.throwIfRefusalIsBehind(cause);
                    throw new UnavailableException(Reasons.of(Throwables.getRootCause(cause)), cause);
                }
            }
        } finally {
            // Leaving the group lets the next instance start at once, rather than after a timeout.
            streams.close(CloseOptions.timeout(Duration.ofSeconds(10))
                    .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
        }
    }

    private Map<String, Object> settings(Activity activity) {
        Map<String, Object> settings = log.config()
                .clientSettings(Map.of(
                        StreamsConfig.REPLICATION_FACTOR_CONFIG,
                        log.config().replication().orElse(-1),
                        StreamsConfig.APPLICATION_ID_CONFIG,
                        log.config().prefix() + ".evaluator." + name + ".v" + version,
                        StreamsConfig.PROCESSING_GUARANTEE_CONFIG,
                        StreamsConfig.EXACTLY_ONCE_V2,
                        StreamsConfig.COMMIT_INTERVAL_MS_CONFIG,
                        100,
                        StreamsConfig.STATE_DIR_CONFIG,
                        stateDirectory.toString(),
                        // Shards are large, so few are taken between commits.
                        StreamsConfig.consumerPrefix(ConsumerConfig.MAX_POLL_RECORDS_CONFIG),
                        16,
                        StreamsConfig.consumerPrefix(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG),
                        6000,
                        StreamsConfig.consumerPrefix(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG),
                        2000,
                        StreamsConfig.mainConsumerPrefix(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG),
                        1000,
                        StreamsConfig.producerPrefix(ProducerConfig.COMPRESSION_TYPE_CONFIG),
                        "lz4"));
        settings.put(Activity.SETTING, activity);
        // The consumer's heartbeat thread wakes this often, whether or not there is anything to retry.
        settings.put(StreamsConfig.mainConsumerPrefix(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG), 500);
        log.config()
                .topics()
                .appliedTo(log.config().durabilitySettings())
                .forEach((key, value) -> settings.put(StreamsConfig.topicPrefix(key), value));
        return settings;
    }
}
