package org.ravenstream.eventlog;

import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.kafka.common.config.TopicConfig;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.schemas.Topic;

/**
 * Where the log is, and how to get in.
 *
 * @param prefix starts the name of every topic and consumer group, so that a cluster can hold several logs
 * @param partitions for new topics whose number is not fixed
 * @param replication for new topics; if empty, the broker's default
 * @param topics other settings for new topics
 */
public record LogConfig(
        String bootstrap,
        URI registry,
        String prefix,
        int partitions,
        OptionalInt replication,
        TopicSettings topics,
        Credentials credentials) {
    public static final String DEFAULT_PREFIX = "raven";
    public static final int DEFAULT_PARTITIONS = 2;

    public LogConfig {
        checkPrefix(prefix);
        if (registry.toString().contains("@")) {
            throw new InvalidInputException(
                    "the registry's address holds a password, which logs would show; set registry.auth instead");
        }
        if (registry.getHost() == null || !Set.of("http", "https").contains(String.valueOf(registry.getScheme()))) {
            throw new InvalidInputException(
                    "'" + registry + "' is not a registry's address; give one like http://localhost:8081");
        }
    }

    /** An open cluster, with the default topic settings. */
    public LogConfig(String bootstrap, URI registry, String prefix) {
        this(
                bootstrap,
                registry,
                prefix,
                DEFAULT_PARTITIONS,
                OptionalInt.empty(),
                TopicSettings.NONE,
                Credentials.NONE);
    }

    public static void checkPrefix(String prefix) {
        if (!prefix.matches("[A-Za-z0-9][A-Za-z0-9._-]{0,63}")) {
            throw new InvalidInputException(
                    "'" + prefix + "' cannot start a topic's name; give up to 64 letters, digits, '.', '_' or '-'");
        }
    }

    public String nameOf(Topic<?> topic) {
        return prefix + "." + topic.name();
    }

    /** The settings that every Kafka client needs, and these others. */
    public Map<String, Object> clientSettings(Map<String, ?> others) {
        Map<String, Object> settings = new HashMap<>(credentials.kafka());
        settings.putAll(others);
        settings.put("bootstrap.servers", bootstrap);
        settings.put("enable.metrics.push", false);
        return settings;
    }

    /** With three or more replicas, a write waits for two, so that it outlives any one broker. */
    public Map<String, String> durabilitySettings() {
        return replication.orElse(1) >= 3 ? Map.of(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, "2") : Map.of();
    }
}
