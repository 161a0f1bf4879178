package org.ravenstream.embedded;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledIf;
import org.ravenstream.embedded.broker.Ports;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.kafka.KafkaContainer;

@EnabledIf(value = "hasDockerEngine", disabledReason = "no Docker engine")
class ContainerBrokerTest extends BrokerContract {
    private KafkaContainer container;

    static boolean hasDockerEngine() {
        boolean configured = System.getenv("DOCKER_HOST") != null || Files.exists(Path.of("/var/run/docker.sock"));
        return configured && DockerClientFactory.instance().isDockerAvailable();
    }

    @Override
    String startBroker(Path directory, Ports ports) {
        container = new KafkaContainer("apache/kafka:4.4.0");
        container.start();
        return container.getBootstrapServers();
    }

    @Override
    void stopBroker() {
        container.stop();
    }
}
