package org.ravenstream.dashboard.samples;

import com.google.common.collect.Lists;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeSet;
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
    private static final int MAX_SHARDS_SEARCHED = 32;

    /** An answer, with its puzzle unless the log lacks that. */
    public record Answered(Answer answer, Optional<DatasetPuzzle> puzzle) {}

    /**
     * Some of the answers that pass a filter.
     *
     * @param next the index to go on from, unless all were searched
     */
    public record Page(List<Answered> answers, Optional<Integer> next) {}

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

    public Page page(long step, Predicate<Answer> filter, int from, int size) {
        Scorecard card = history().get(step);
        if (card == null) {
            return new Page(List.of(), Optional.empty());
        }
        int first = from / recipe.getShardSize();
        int end = Math.min(card.header().getShards(), first + MAX_SHARDS_SEARCHED);
        List<Answer> found = new ArrayList<>();
        for (int shard = first; shard < end && found.size() <= size; shard++) {
            finder
                    .find(Topics.ANSWERS, new JobId(run.id(), recipe.getId(), step, shard), card.time(), PATIENCE)
                    .stream()
                    .flatMap(event -> event.getAnswers().stream())
                    .filter(answer -> answer.getIndex() >= from && filter.test(answer))
                    .forEach(found::add);
        }
        if (found.size() > size) {
            return new Page(
                    withPuzzles(found.subList(0, size)),
                    Optional.of(found.get(size).getIndex()));
        }
        return new Page(
                withPuzzles(found),
                Optional.of(end * recipe.getShardSize())
                        .filter(unused -> end < card.header().getShards()));
    }

    private List<Answered> withPuzzles(List<Answer> answers) {
        Map<Integer, DatasetPuzzle> puzzles = finder.puzzles(
                run.request().getDataset(),
                Task.splitFor(recipe).orElseThrow(),
                new TreeSet<>(Lists.transform(answers, Answer::getIndex)),
                PATIENCE);
        return answers.stream()
                .map(answer -> new Answered(answer, Optional.ofNullable(puzzles.get(answer.getIndex()))))
                .toList();
    }

    private NavigableMap<Long, Scorecard> history() {
        return run.cards().history(recipe.getId(), BuiltIn.ACCURACY_EVALUATOR);
    }
}
