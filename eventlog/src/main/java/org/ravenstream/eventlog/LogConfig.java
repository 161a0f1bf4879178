package org.ravenstream.eventlog;

import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.schemas.Topic;

/**
 * Where the log is.
 *
 * @param prefix starts the name of every topic and consumer group, so that a cluster can hold several logs
 */
public record LogConfig(String bootstrap, URI registry, String prefix) {
    public static final String DEFAULT_PREFIX = "raven";

    public LogConfig {
        if (!prefix.matches("[A-Za-z0-9][A-Za-z0-9._-]{0,63}")) {
            throw new InvalidInputException(
                    "'" + prefix + "' cannot start a topic's name; give up to 64 letters, digits, '.', '_' or '-'");
        }
        if (registry.getHost() == null || !Set.of("http", "https").contains(String.valueOf(registry.getScheme()))) {
            throw new InvalidInputException(
                    "'" + registry + "' is not a registry's address; give one like http://localhost:8081");
        }
    }

    public String nameOf(Topic<?> topic) {
        return prefix + "." + topic.name();
    }

    /** The settings that every Kafka client needs, and these others. */
    public Map<String, Object> clientSettings(Map<String, ?> others) {
        Map<String, Object> settings = new HashMap<>(others);
        settings.put("bootstrap.servers", bootstrap);
        settings.put("enable.metrics.push", false);
        return settings;
    }
}
