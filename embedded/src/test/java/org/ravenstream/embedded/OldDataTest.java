package org.ravenstream.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.embedded.broker.Broker;
import org.ravenstream.embedded.broker.Ports;
import org.ravenstream.embedded.registry.RegistryServer;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.RunEvent;

class OldDataTest {
    /** The system's clock, a month ahead. */
    private static final class NextMonth implements Time {
        private static final long AHEAD = Duration.ofDays(30).toMillis();

        @Override
        public long milliseconds() {
            return Time.SYSTEM.milliseconds() + AHEAD;
        }

        @Override
        public long nanoseconds() {
            return Time.SYSTEM.nanoseconds();
        }

        @Override
        public void sleep(long milliseconds) {
            Time.SYSTEM.sleep(milliseconds);
        }

        @Override
        public void waitObject(Object object, Supplier<Boolean> condition, long deadline) throws InterruptedException {
            Time.SYSTEM.waitObject(object, condition, deadline - AHEAD);
        }
    }

    @Test
    void eventsOutliveKafkasDefaultOfSevenDays(@TempDir Path directory) throws Exception {
        Ports ports = Ports.ANY.orFree();
        LogConfig config = new LogConfig(ports.bootstrap(), ports.registryAddress(), "test");
        TopicPartition ordinary = new TopicPartition("ordinary", 0);
        try (Broker broker = new Broker(directory, ports);
                RegistryServer registry = new RegistryServer(config);
                KafkaLog log = KafkaLog.connect(config);
                Admin admin = Admin.create(config.clientSettings(Map.of()));
                var raw = new KafkaProducer<>(
                        config.clientSettings(Map.of()), new StringSerializer(), new StringSerializer())) {
            log.publish(Topics.RUNS, RunEvents.paused("old"));
            admin.createTopics(List.of(new NewTopic(ordinary.topic(), 1, (short) 1)))
                    .all()
                    .get();
            raw.send(new ProducerRecord<>(ordinary.topic(), "expires")).get();
        }

        Map<String, String> eager = Map.of("log.retention.check.interval.ms", "100", "log.initial.task.delay.ms", "0");
        try (Broker broker = new Broker(directory, ports, "unused", eager, new NextMonth());
                Admin admin = Admin.create(config.clientSettings(Map.of()))) {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> admin.listOffsets(Map.of(ordinary, OffsetSpec.earliest()))
                                    .partitionResult(ordinary)
                                    .get()
                                    .offset()
                            > 0);
            List<RunEvent> events = new ArrayList<>();
            try (RegistryServer registry = new RegistryServer(config);
                    KafkaLog log = KafkaLog.connect(config);
                    LogReader reader = log.viewer()) {
                reader.on(Topics.RUNS, events::add);
                reader.catchUp();
            }
            assertThat(events).containsExactly(RunEvents.paused("old"));
        }
    }
}
