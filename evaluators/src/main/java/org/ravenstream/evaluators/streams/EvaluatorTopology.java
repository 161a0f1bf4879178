package org.ravenstream.evaluators.streams;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.jspecify.annotations.Nullable;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.eventlog.wire.Codecs;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Metrics;

/**
 * An evaluator as a Kafka Streams topology: shards → sums for each checkpoint → means over checkpoints.
 *
 * @param isDeleted tells the ids of deleted runs
 * @param required whether runs wait for this evaluator, so that a shard it cannot use fails its job
 * @param scoring where the evaluator's own code runs
 */
record EvaluatorTopology(
        Evaluator evaluator,
        boolean required,
        Codecs codecs,
        Preparations preparations,
        Predicate<String> isDeleted,
        Executor scoring) {
    static String waitingStore(Task task) {
        return "waiting-" + Topics.resultsOf(task).name();
    }

    static String countsStore(Task task) {
        return "counts-" + Topics.resultsOf(task).name();
    }

    Topology build() {
        StreamsBuilder builder = new StreamsBuilder();
        Serde<Metrics> metricsSerde = codecs.of(Topics.METRICS);
        KStream<String, Message<?>> results = Task.about(evaluator.domain()).stream()
                .map(task -> score(builder, task))
                .reduce(KStream::merge)
                .orElseThrow();
        Topologies.publish(codecs, results);
        builder.addStateStore(Topologies.store(MeanProcessor.STORE, metricsSerde));
        Topologies.publish(
                codecs,
                results.flatMap(EvaluatorTopology::forMeans)
                        .repartition(Repartitioned.with(Serdes.String(), metricsSerde)
                                .withName("by-recipe"))
                        .process(MeanProcessor::new, MeanProcessor.STORE));
        return builder.build();
    }

    private KStream<String, Message<?>> score(StreamsBuilder builder, Task task) {
        builder.addStateStore(Topologies.store(waitingStore(task), Serdes.ByteArray()));
        builder.addStateStore(Topologies.store(countsStore(task), codecs.of(Topics.METRICS)));
        return builder.stream(codecs.nameOf(Topics.resultsOf(task)), Consumed.with(Serdes.String(), Serdes.ByteArray()))
                .process(() -> new ShardProcessor(task, this), waitingStore(task), countsStore(task));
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
}
