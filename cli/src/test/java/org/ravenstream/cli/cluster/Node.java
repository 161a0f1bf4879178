package org.ravenstream.cli.cluster;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.utils.Time;
import org.ravenstream.embedded.broker.Broker;
import org.ravenstream.embedded.broker.Ports;

/** One Kafka node in a process of its own. It takes its directory, and its settings as a properties file. */
public final class Node {
    private Node() {}

    public static void main(String[] arguments) throws IOException {
        Properties file = new Properties();
        try (Reader text = Files.newBufferedReader(Path.of(arguments[1]))) {
            file.load(text);
        }
        Map<String, String> settings = new HashMap<>();
        file.stringPropertyNames().forEach(key -> settings.put(key, file.getProperty(key)));
        Broker broker = new Broker(Path.of(arguments[0]), Ports.ANY, "cmF2ZW5zdHJlYW0tbGFiMA", settings, Time.SYSTEM);
        Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
    }
}
