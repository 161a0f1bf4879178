package org.ravenstream.eventlog;

import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.common.config.TopicConfig;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * The user's settings for new topics, which replace ours. Those that are sure to lose records are refused.
 *
 * @param overrides by Kafka's names; the value {@code default} leaves a setting to the broker
 */
public record TopicSettings(Map<String, String> overrides) {
    public static final String KEY_PREFIX = "topic.";
    public static final TopicSettings NONE = new TopicSettings(Map.of());

    private static final String BROKERS_OWN = "default";
    private static final long LARGEST_SHARD_BYTES = 1 << 20;

    public TopicSettings {
        overrides = Map.copyOf(overrides);
        overrides.forEach(TopicSettings::check);
    }

    private static void check(String key, String value) {
        String harm = switch (key) {
            case TopicConfig.RETENTION_MS_CONFIG, TopicConfig.RETENTION_BYTES_CONFIG ->
                value.equals("-1") ? "" : "would let the broker delete the history of runs";
            case TopicConfig.CLEANUP_POLICY_CONFIG ->
                "cannot be one for all topics, since compaction would destroy the history of runs";
            case TopicConfig.MAX_MESSAGE_BYTES_CONFIG -> {
                Long bytes = Longs.tryParse(value);
                yield bytes != null && bytes < LARGEST_SHARD_BYTES ? "is less than a shard's 1 MiB" : "";
            }
            default -> "";
        };
        if (!harm.isEmpty()) {
            throw new InvalidInputException(KEY_PREFIX + key + "=" + value + " " + harm + "; leave it out");
        }
    }

    public Map<String, String> appliedTo(Map<String, String> ours) {
        Map<String, String> settings = new HashMap<>(ours);
        settings.putAll(overrides);
        return Map.copyOf(Maps.filterValues(settings, value -> !value.equals(BROKERS_OWN)));
    }

    /** A line for each setting that loses data only when something else goes wrong too. */
    public List<String> risks() {
        return new TreeMap<>(overrides)
                .entrySet().stream()
                        .filter(setting ->
                                !riskOf(setting.getKey(), setting.getValue()).isEmpty())
                        .map(setting ->
                                "with " + KEY_PREFIX + setting + ", " + riskOf(setting.getKey(), setting.getValue()))
                        .toList();
    }

    private static String riskOf(String key, String value) {
        String lostWrites = "the loss of a broker may lose records";
        return switch (key) {
            case TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG -> value.equalsIgnoreCase("true") ? lostWrites : "";
            case TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG -> value.equals("1") ? lostWrites : "";
            case TopicConfig.FLUSH_MESSAGES_INTERVAL_CONFIG ->
                value.equals("1") ? "" : "a power cut may lose records that have no other replica";
            case TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG ->
                value.equals("LogAppendTime") ? "" : "workers whose clocks differ may be taken for dead";
            default -> "";
        };
    }
}
