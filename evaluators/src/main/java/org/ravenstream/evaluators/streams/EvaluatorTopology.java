package org.ravenstream.evaluators.streams;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.eventlog.wire.Codecs;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Metrics;

/**
 * An evaluator as a Kafka Streams topology: shards → sums for each checkpoint → means over checkpoints.
 *
 * @param isDeleted tells the ids of deleted runs
 * @param required whether runs wait for this evaluator, so that a shard it cannot use fails its job
 */
record EvaluatorTopology(
        Evaluator evaluator, boolean required, Codecs codecs, Preparations preparations, Predicate<String> isDeleted) {
    static String waitingStore(Source<?> source) {
        return "waiting-" + source.topic().name();
    }

    static String countsStore(Source<?> source) {
        return "counts-" + source.topic().name();
    }

    Topology build() {
        StreamsBuilder builder = new StreamsBuilder();
        Serde<Metrics> metricsSerde = codecs.of(Topics.METRICS);
        KStream<String, Message<?>> results = Source.ALL.stream()
                .map(source -> score(builder, source))
                .reduce(KStream::merge)
                .orElseThrow();
        publish(results);

        builder.addStateStore(store(MeanProcessor.STORE, metricsSerde));
        publish(results.flatMap(EvaluatorTopology::forMeans)
                .repartition(Repartitioned.with(Serdes.String(), metricsSerde).withName("by-recipe"))
                .process(MeanProcessor::new, MeanProcessor.STORE));
        return builder.build();
    }

    private <V extends SpecificRecord> KStream<String, Message<?>> score(StreamsBuilder builder, Source<V> source) {
        builder.addStateStore(store(waitingStore(source), Serdes.ByteArray()));
        builder.addStateStore(store(countsStore(source), codecs.of(Topics.METRICS)));
        return builder.stream(codecs.nameOf(source.topic()), Consumed.with(Serdes.String(), Serdes.ByteArray()))
                .process(() -> new ShardProcessor<>(source, this), waitingStore(source), countsStore(source));
    }

    /** Final figures and shards' tombstones, by run and recipe, which start both their keys. */
    private static List<KeyValue<String, @Nullable Metrics>> forMeans(String key, @Nullable Message<?> message) {
        String recipe = Splitter.on('/').splitToStream(key).limit(2).collect(joining("/"));
        if (message == null) {
            return List.of(new KeyValue<>(recipe, null));
        }
        return message.event() instanceof Metrics metrics && metrics.getIsFinal()
                ? List.of(new KeyValue<>(recipe, metrics))
                : List.of();
    }

    private void publish(KStream<String, Message<?>> messages) {
        Serde<Message<?>> writeOnly = Serdes.serdeFrom((topic, message) -> codecs.encode(message), (topic, bytes) -> {
            throw new UnsupportedOperationException("a sink is never read");
        });
        messages.filter((key, message) -> message != null)
                .to(
                        (key, message, context) -> codecs.nameOf(message.topic()),
                        Produced.with(Serdes.String(), writeOnly, new Placement()));
    }

    /** Places an event where the topic catalogue says. */
    private static final class Placement implements StreamPartitioner<String, Message<?>> {
        @Override
        @SuppressWarnings({"removal", "deprecation"}) // Still the interface's only abstract method.
        public Optional<Set<Integer>> partitions(String topic, String key, Message<?> message, int partitions) {
            return Optional.of(Set.of(message.partition(partitions)));
        }
    }

    private static <V> StoreBuilder<KeyValueStore<String, V>> store(String name, Serde<V> serde) {
        return Stores.keyValueStoreBuilder(Stores.persistentKeyValueStore(name), Serdes.String(), serde);
    }
}
