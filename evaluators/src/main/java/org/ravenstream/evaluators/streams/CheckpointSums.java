package org.ravenstream.evaluators.streams;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.streams.state.KeyValueStore;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.api.Metric;
import org.ravenstream.evaluators.api.Shard;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.ShardHeader;

/** Keeps the newest counts of each shard, so that a shard written twice replaces itself, and sums them. */
record CheckpointSums(Evaluator evaluator, KeyValueStore<String, Metrics> countsByShard) {
    /** Scores a shard, and returns what to publish. If the evaluator throws, the store is left as it was. */
    List<Message<?>> add(Shard shard) {
        ShardHeader header = shard.header();
        Sheet tally = new Sheet();
        evaluator.score(shard, tally);
        // In the store, a record's number of shards is the number that was asked for.
        Metrics counts = metrics(shard, header.getShards(), false, tally);

        String checkpoint = Topics.key(header.getRun(), header.getRecipe(), header.getStep(), "");
        String key = checkpoint + header.getShard();
        Map<String, Metrics> all = Stored.withPrefix(countsByShard, checkpoint);
        all.put(key, counts);
        Sheet summary = new Sheet();
        all.values().stream()
                .flatMap(part -> part.getFigures().stream())
                .forEach(figure -> summary.add(Metric.of(figure), Figures.shareOf(figure)));
        evaluator.summarise(shard, summary);
        int asked = all.values().stream().mapToInt(Metrics::getShards).max().orElseThrow();

        countsByShard.put(key, counts);
        List<Message<?>> messages = new ArrayList<>(tally.messages());
        messages.add(Topics.METRICS.message(metrics(shard, all.size(), all.size() == asked, summary)));
        return messages;
    }

    private Metrics metrics(Shard shard, int shards, boolean isFinal, Sheet sheet) {
        ShardHeader header = shard.header();
        // Completions meet the same puzzles at every checkpoint, whatever their noise.
        boolean independent = header.getFreshNoise() && shard.task() == Task.GENERATE;
        return new Metrics(
                header.getRun(),
                header.getRecipe(),
                shard.task().label(),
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
