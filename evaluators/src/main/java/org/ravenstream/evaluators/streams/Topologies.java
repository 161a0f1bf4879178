package org.ravenstream.evaluators.streams;

import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;
import org.ravenstream.eventlog.wire.Codecs;
import org.ravenstream.schemas.Message;

/** What all our topologies share. */
public final class Topologies {
    private Topologies() {}

    /** Writes each message to its own topic. Null stands for nothing. */
    public static void publish(Codecs codecs, KStream<String, Message<?>> messages) {
        Serde<Message<?>> writeOnly = Serdes.serdeFrom((topic, message) -> codecs.encode(message), (topic, bytes) -> {
            throw new UnsupportedOperationException("a sink is never read");
        });
        messages.filter((key, message) -> message != null)
                .to(
                        (key, message, context) -> codecs.nameOf(message.topic()),
                        Produced.with(Serdes.String(), writeOnly, new Placement()));
    }

    public static <V> StoreBuilder<KeyValueStore<String, V>> store(String name, Serde<V> serde) {
        return Stores.keyValueStoreBuilder(Stores.persistentKeyValueStore(name), Serdes.String(), serde);
    }

    /** Places an event where the topic catalogue says. */
    private static final class Placement implements StreamPartitioner<String, Message<?>> {
        @Override
        @SuppressWarnings({"removal", "deprecation"}) // Still the interface's only abstract method.
        public Optional<Set<Integer>> partitions(String topic, String key, Message<?> message, int partitions) {
            return Optional.of(Set.of(message.partition(partitions)));
        }
    }
}
