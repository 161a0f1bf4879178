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
import org.ravenstream.evaluators.api.AnswerEvaluator;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.api.Shard;
import org.ravenstream.evaluators.api.Summary;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.runs.shards.ShardContent;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Answers;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.ShardHeader;

/** Keeps the newest counts of each shard, so that a shard written twice replaces itself, and sums them. */
record CheckpointSums(Evaluator evaluator, Task task, KeyValueStore<String, Metrics> countsByShard) {
    /** A shard's counts, and what to publish. */
    record Scored(String key, Metrics counts, List<Message<?>> messages) {}

    /** Reads what scoring a shard needs from the store. The scoring itself may then run on any thread. */
    Supplier<Scored> prepare(SpecificRecord event, Optional<Dataset> dataset) {
        ShardHeader header = Topics.headerOf(event);
        checkArgument(
                header.getShard() >= 0 && header.getShard() < header.getShards(),
                "there is no shard %s of %s",
                header.getShard(),
                header.getShards());
        String checkpoint = Topics.key(header.getRun(), header.getRecipe(), header.getStep(), "");
        Map<String, Metrics> others = Stored.withPrefix(countsByShard, checkpoint);
        return () -> score(event, dataset, checkpoint + header.getShard(), others);
    }

    /** Stores a shard's counts, and returns what to publish. */
    List<Message<?>> add(Scored scored) {
        countsByShard.put(scored.key(), scored.counts());
        return scored.messages();
    }

    private Scored score(SpecificRecord event, Optional<Dataset> dataset, String key, Map<String, Metrics> all) {
        ShardHeader header = Topics.headerOf(event);
        Sheet tally = new Sheet();
        Consumer<Summary> summarise = count(event, dataset, tally);
        // In the store, a record's number of shards is the number that was asked for.
        Metrics counts = metrics(header, header.getShards(), false, tally);
        all.put(key, counts);
        Sheet summary = new Sheet();
        all.values().stream().flatMap(part -> part.getFigures().stream()).forEach(summary::add);
        summarise.accept(summary);
        int asked = all.values().stream().mapToInt(Metrics::getShards).max().orElseThrow();

        List<Message<?>> messages = new ArrayList<>(tally.messages());
        messages.add(Topics.METRICS.message(metrics(header, all.size(), all.size() == asked, summary)));
        return new Scored(key, counts, messages);
    }

    /** Returns what adds to the checkpoint's summary. Answers need no dataset. */
    private Consumer<Summary> count(SpecificRecord event, Optional<Dataset> dataset, Sheet tally) {
        if (evaluator instanceof AnswerEvaluator own && event instanceof Answers answers) {
            own.scoreAnswers(answers, tally);
            tally.limitTrials(answers.getAnswers().size());
            return own::summariseAnswers;
        }
        Optional<ShardContent> content = ShardContent.of(event);
        if (content.isEmpty()) {
            dataset.ifPresent(ready -> evaluator.scoreOther(event, ready, tally));
            return summary -> {};
        }
        Shard shard = new Shard(Topics.headerOf(event), task, dataset.orElseThrow(), content.get());
        evaluator.score(shard, tally);
        tally.limitTrials(shard.matrices().size() / shard.particles());
        return summary -> evaluator.summarise(shard, summary);
    }

    private Metrics metrics(ShardHeader header, int shards, boolean isFinal, Sheet sheet) {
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
