package org.ravenstream.cli.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.Resource;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.server.policy.CreateTopicPolicy;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.cli.Outcome;
import org.ravenstream.cli.Slow;
import org.ravenstream.embedded.broker.Broker;
import org.ravenstream.embedded.broker.Ports;
import org.ravenstream.embedded.registry.RegistryServer;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.schemas.Topics;

/** Commands against somebody else's Kafka: one with its authorizer, and a policy for new topics. */
@Slow
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RefusalsTest {
    /** Forbids a setting, as managed services do. */
    public static final class NoFlushing implements CreateTopicPolicy {
        @Override
        public void validate(RequestMetadata request) {
            if (request.topic().startsWith("managed.") && request.configs().containsKey("flush.messages")) {
                throw new PolicyViolationException("flush.messages may not be set");
            }
        }

        @Override
        public void configure(Map<String, ?> settings) {}

        @Override
        public void close() {}
    }

    private Path folder;
    private LogConfig config;
    private Broker broker;
    private RegistryServer registry;
    private Admin admin;
    private AclBinding denial;

    @BeforeAll
    void start(@TempDir Path temporary) throws Exception {
        folder = temporary;
        Ports ports = Ports.ANY.orFree();
        Map<String, String> settings = Map.of(
                "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                "allow.everyone.if.no.acl.found", "true",
                "create.topic.policy.class.name", NoFlushing.class.getName());
        broker = new Broker(folder.resolve("kafka"), ports, Uuid.randomUuid().toString(), settings, Time.SYSTEM);
        config = new LogConfig(ports.bootstrap(), ports.registryAddress(), "raven");
        registry = new RegistryServer(config);
        admin = Admin.create(config.clientSettings(Map.of()));
        // The cluster's rights to create and delete would override any topic's denial.
        admin.createAcls(List.of(
                        rule(ResourceType.CLUSTER, Resource.CLUSTER_NAME, AclOperation.ALL, AclPermissionType.ALLOW),
                        rule(ResourceType.CLUSTER, Resource.CLUSTER_NAME, AclOperation.CREATE, AclPermissionType.DENY),
                        rule(ResourceType.CLUSTER, Resource.CLUSTER_NAME, AclOperation.DELETE, AclPermissionType.DENY),
                        rule(ResourceType.TOPIC, "raven.", AclOperation.ALL, AclPermissionType.ALLOW)))
                .all()
                .get();
        KafkaLog.connect(config).close();
    }

    @AfterEach
    void liftTheDenial() throws Exception {
        if (denial != null) {
            admin.deleteAcls(List.of(denial.toFilter())).all().get();
            await().until(() ->
                    admin.describeAcls(denial.toFilter()).values().get().isEmpty());
        }
    }

    @AfterAll
    void stop() {
        admin.close();
        registry.close();
        broker.close();
    }

    @ParameterizedTest
    @CsvSource({
        "TOPIC, raven.workers, WRITE, serve producer, raven.workers",
        "TOPIC, raven.runs, READ, serve coordinator, raven.runs",
        "TOPIC, raven.metrics, READ, serve dashboard --port 0, raven.metrics",
        "TOPIC, other., CREATE, serve producer --prefix other, create the topic other.",
        "GROUP, raven., READ, serve evaluator --evaluator dynamics, group: raven.evaluator.dynamics",
        "TOPIC, raven.evaluator., CREATE, serve evaluator --evaluator dynamics, Authorization failed",
        "TRANSACTIONAL_ID, raven., WRITE, serve evaluator --evaluator dynamics, Transactional Id authorization failed",
        "TOPIC, raven.matrices., WRITE, train --name a --port 0" + SharedBrokerTest.TINY + ", raven.matrices."
    })
    void aDeniedRightEndsTheCommandWithItsCause(
            ResourceType type, String names, AclOperation operation, String command, String cause) throws Exception {
        deny(type, names, operation);

        Outcome outcome = run(command, "");

        assertThat(outcome.exitCode()).as(outcome.err()).isEqualTo(1);
        assertThat(outcome.err().lines())
                .last()
                .asString()
                .contains("raven: the Kafka broker at " + config.bootstrap() + " refused", cause);
    }

    @Test
    void aPolicyIsNamedAndCanBeMet() throws Exception {
        run("serve producer --prefix managed", "").assertRefused(1, "flush.messages may not be set; check the topic.*");
        run("topics --prefix managed", "topic.flush.messages=default\ntopic.segment.bytes=2000000")
                .succeeded();

        ConfigResource runs = new ConfigResource(ConfigResource.Type.TOPIC, "managed.runs");
        Config created = admin.describeConfigs(List.of(runs)).all().get().get(runs);
        assertThat(created.get("flush.messages").isDefault()).isTrue();
        assertThat(created.get("segment.bytes").value()).isEqualTo("2000000");
        assertThat(created.get("retention.ms").value()).isEqualTo("-1");
    }

    @Test
    void aSettingThatKafkaDoesNotKnowIsNamed() throws IOException {
        run("serve producer --prefix misspelt", "topic.segment.bites=1").assertRefused(1, "segment.bites");
    }

    @Test
    void aTopicThatMayNotBeDeletedStopsNothing() throws Exception {
        deny(ResourceType.TOPIC, "raven.", AclOperation.DELETE);
        try (KafkaLog log = KafkaLog.connect(config)) {
            log.delete(Topics.COPIES);

            assertThat(log.has(Topics.COPIES)).isTrue();
            assertThat(log.refusal()).isEmpty();
        }
    }

    private void deny(ResourceType type, String names, AclOperation operation) throws Exception {
        denial = rule(type, names, operation, AclPermissionType.DENY);
        admin.createAcls(List.of(denial)).all().get();
        await().until(() ->
                !admin.describeAcls(denial.toFilter()).values().get().isEmpty());
    }

    private static AclBinding rule(ResourceType type, String names, AclOperation operation, AclPermissionType verdict) {
        return new AclBinding(
                new ResourcePattern(
                        type, names, type == ResourceType.CLUSTER ? PatternType.LITERAL : PatternType.PREFIXED),
                new AccessControlEntry("User:ANONYMOUS", "*", operation, verdict));
    }

    private Outcome run(String command, String moreSettings) throws IOException {
        String settings = String.join(
                "\n",
                "bootstrap=" + config.bootstrap(),
                "registry=" + config.registry(),
                "store=" + folder.resolve("store"),
                "data=" + folder.resolve("data"));
        Path file =
                Files.writeString(folder.resolve("lab.properties"), settings.replace('\\', '/') + "\n" + moreSettings);
        return Outcome.of(Stream.concat(Stream.of(command.split(" ")), Stream.of("--properties", file.toString()))
                .toArray());
    }
}
