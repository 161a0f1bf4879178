package org.ravenstream.evaluators.streams;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.streams.state.KeyValueStore;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.api.Summary;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.ShardHeader;

/** Keeps the newest counts of each shard, so that a shard written twice replaces itself, and sums them. */
record CheckpointSums(Evaluator evaluator, KeyValueStore<String, Metrics> countsByShard) {
    /** A shard's counts, and what to publish. */
    record Scored(String key, Metrics counts, List<Message<?>> messages) {}

    /** Reads what scoring a shard needs from the store. The scoring itself may then run on any thread. */
    <V extends SpecificRecord> Supplier<Scored> prepare(Source<V> source, V event, Optional<Dataset> dataset) {
        ShardHeader header = source.kind().header().apply(event);
        checkArgument(
                header.getShard() >= 0 && header.getShard() < header.getShards(),
                "there is no shard %s of %s",
                header.getShard(),
                header.getShards());
        String checkpoint = Topics.key(header.getRun(), header.getRecipe(), header.getStep(), "");
        Map<String, Metrics> others = Stored.withPrefix(countsByShard, checkpoint);
        return () -> score(source, event, dataset, checkpoint + header.getShard(), others);
    }

    /** Stores a shard's counts, and returns what to publish. */
    List<Message<?>> add(Scored scored) {
        countsByShard.put(scored.key(), scored.counts());
        return scored.messages();
    }

    private <V extends SpecificRecord> Scored score(
            Source<V> source, V event, Optional<Dataset> dataset, String key, Map<String, Metrics> all) {
        ShardHeader header = source.kind().header().apply(event);
        Sheet tally = new Sheet();
        Consumer<Summary> summarise = source.scoring().score(evaluator, event, dataset, tally);
        // In the store, a record's number of shards is the number that was asked for.
        Metrics counts = metrics(source.kind().task(), header, header.getShards(), false, tally);
        all.put(key, counts);
        Sheet summary = new Sheet();
        all.values().stream().flatMap(part -> part.getFigures().stream()).forEach(summary::add);
        summarise.accept(summary);
        int asked = all.values().stream().mapToInt(Metrics::getShards).max().orElseThrow();

        List<Message<?>> messages = new ArrayList<>(tally.messages());
        messages.add(Topics.METRICS.message(
                metrics(source.kind().task(), header, all.size(), all.size() == asked, summary)));
        return new Scored(key, counts, messages);
    }

    private Metrics metrics(Task task, ShardHeader header, int shards, boolean isFinal, Sheet sheet) {
        // Completions meet the same puzzles at every checkpoint, whatever their noise.
        boolean independent = header.getFreshNoise() && task == Task.GENERATE;
        return new Metrics(
                header.getRun(),
                header.getRecipe(),
                task.label(),
                header.getStep(),
                evaluator.name(),
                evaluator.version(),
                shards,
                isFinal,
                independent,
                null,
                sheet.figures());
    }
}
