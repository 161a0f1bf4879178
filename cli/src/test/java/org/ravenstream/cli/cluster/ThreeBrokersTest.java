package org.ravenstream.cli.cluster;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.runs.state.TrainedRun;

@EnabledIfSystemProperty(named = "raven.long", matches = "true", disabledReason = "the long form")
@Timeout(value = 20, unit = TimeUnit.MINUTES)
class ThreeBrokersTest extends ClusterScenario {
    ThreeBrokersTest() {
        super(3, 600);
    }

    @ParameterizedTest
    @ValueSource(strings = {"broker-0", "broker-1", "broker-2"})
    void aRunEndsWithoutAnyOneBroker(String broker) throws Exception {
        TrainedRun run = submit("without-" + broker);
        awaitCheckpoint(run, 100);
        lab.process(broker).close();

        assertEndsAsUndisturbed(run);

        lab.start(broker);
        try (Admin admin = Admin.create(lab.log().config().clientSettings(Map.of()))) {
            await().atMost(Duration.ofMinutes(3))
                    .pollInterval(Duration.ofSeconds(1))
                    .ignoreExceptions()
                    .until(() -> admin
                            .describeTopics(admin.listTopics(new ListTopicsOptions().listInternal(true))
                                    .names()
                                    .get())
                            .allTopicNames()
                            .get()
                            .values()
                            .stream()
                            .flatMap(topic -> topic.partitions().stream())
                            .allMatch(partition -> partition.isr().size() == 3));
        }
    }
}
