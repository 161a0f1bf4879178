package org.ravenstream.evaluators.streams;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.streams.state.KeyValueStore;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.api.Metric;
import org.ravenstream.evaluators.api.Summary;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.ShardHeader;

/** Keeps the newest counts of each shard, so that a shard written twice replaces itself, and sums them. */
record CheckpointSums(Evaluator evaluator, KeyValueStore<String, Metrics> countsByShard) {
    /** Scores a shard, and returns what to publish. If the evaluator throws, the store is left as it was. */
    <V extends SpecificRecord> List<Message<?>> add(Source<V> source, V event, Dataset dataset) {
        ShardHeader header = source.header().apply(event);
        checkArgument(
                header.getShard() >= 0 && header.getShard() < header.getShards(),
                "there is no shard %s of %s",
                header.getShard(),
                header.getShards());
        Sheet tally = new Sheet();
        Consumer<Summary> summarise = source.scoring().score(evaluator, event, dataset, tally);
        // In the store, a record's number of shards is the number that was asked for.
        Metrics counts = metrics(source.task(), header, header.getShards(), false, tally);

        String checkpoint = Topics.key(header.getRun(), header.getRecipe(), header.getStep(), "");
        String key = checkpoint + header.getShard();
        Map<String, Metrics> all = Stored.withPrefix(countsByShard, checkpoint);
        all.put(key, counts);
        Sheet summary = new Sheet();
        all.values().stream()
                .flatMap(part -> part.getFigures().stream())
                .forEach(figure -> summary.add(Metric.of(figure), Figures.shareOf(figure)));
        summarise.accept(summary);
        int asked = all.values().stream().mapToInt(Metrics::getShards).max().orElseThrow();

        countsByShard.put(key, counts);
        List<Message<?>> messages = new ArrayList<>(tally.messages());
        messages.add(Topics.METRICS.message(metrics(source.task(), header, all.size(), all.size() == asked, summary)));
        return messages;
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
