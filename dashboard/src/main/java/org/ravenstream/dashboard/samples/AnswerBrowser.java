package org.ravenstream.dashboard.samples;

import com.google.common.collect.Lists;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Answer;
import org.ravenstream.schemas.events.DatasetPuzzle;
import org.ravenstream.schemas.events.Recipe;

/** One recipe's answers with their puzzles, fetched from the log as they are asked for. */
public record AnswerBrowser(ShardFinder finder, RunView run, Recipe recipe) {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** The checkpoints whose answers are all scored. */
    public List<Long> steps() {
        return history().values().stream()
                .filter(Scorecard::isFinal)
                .map(Scorecard::step)
                .toList();
    }

    /** The rules that its puzzles have. */
    public List<String> rules() {
        return Stream.ofNullable(history().lastEntry())
                .flatMap(newest -> newest.getValue().metrics().stream())
                .flatMap(metric -> Stream.ofNullable(metric.labels().get(BuiltIn.RULE)))
                .sorted()
                .toList();
    }

    public Hits<Answer> page(long step, Predicate<Answer> filter, int from, int size) {
        Scorecard card = history().get(step);
        if (card == null) {
            return new Hits<>(List.of(), Optional.empty());
        }
        IntFunction<Stream<Answer>> passing = shard ->
                finder
                        .find(Topics.ANSWERS, new JobId(run.id(), recipe.getId(), step, shard), card.time(), PATIENCE)
                        .stream()
                        .flatMap(event -> event.getAnswers().stream())
                        .filter(filter);
        return Hits.search(from, size, card.header().getShards(), recipe.getShardSize(), passing, Answer::getIndex);
    }

    /** By index, leaving out those that the log lacks. */
    public Map<Integer, DatasetPuzzle> puzzlesOf(List<Answer> answers) {
        return answers.isEmpty()
                ? Map.of()
                : finder.puzzles(
                        run.request().getDataset(),
                        Task.splitFor(recipe).orElseThrow(),
                        new TreeSet<>(Lists.transform(answers, Answer::getIndex)),
                        PATIENCE);
    }

    private NavigableMap<Long, Scorecard> history() {
        return run.cards().history(recipe.getId(), BuiltIn.ACCURACY_EVALUATOR);
    }
}
