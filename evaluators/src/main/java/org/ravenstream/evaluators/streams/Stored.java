package org.ravenstream.evaluators.streams;

import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/** Range reads of a state store. */
public final class Stored {
    private Stored() {}

    public static <V> NavigableMap<String, V> withPrefix(KeyValueStore<String, V> store, String prefix) {
        NavigableMap<String, V> found = new TreeMap<>();
        try (KeyValueIterator<String, V> entries = store.prefixScan(prefix, new StringSerializer())) {
            entries.forEachRemaining(entry -> found.put(entry.key, entry.value));
        }
        return found;
    }
}
