package org.ravenstream.dashboard.samples;

import com.google.common.collect.Lists;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Answer;
import org.ravenstream.schemas.events.DatasetPuzzle;
import org.ravenstream.schemas.events.Figure;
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

    /** The rules that its puzzles have, or their groups: the values of a label of its figures. */
    public List<String> valuesOf(String label) {
        return Stream.ofNullable(history().lastEntry())
                .flatMap(newest -> newest.getValue().metrics().stream())
                .flatMap(metric -> Stream.ofNullable(metric.labels().get(label)))
                .sorted()
                .toList();
    }

    public Hits<Answer> page(long step, Predicate<Answer> filter, int from, int size) {
        Scorecard card = history().get(step);
        if (card == null) {
            return Hits.none();
        }
        IntFunction<Stream<Answer>> passing = shard ->
                finder
                        .find(Topics.ANSWERS, new JobId(run.id(), recipe.getId(), step, shard), card.time(), PATIENCE)
                        .stream()
                        .flatMap(event -> event.getAnswers().stream())
                        .filter(filter);
        return Hits.search(from, size, card.header().getShards(), recipe.getShardSize(), passing, Answer::getIndex);
    }

    /** A checkpoint's figures for a filter. No figure is broken down by two labels, so there may be none. */
    public List<Count> counts(long step, AnswerFilter filter) {
        if (filter.code().isEmpty()) {
            return Count.of(figure(step, BuiltIn.ACCURACY, filter), "answers are right", Map.of("verdict", "right"))
                    .toList();
        }
        int code = filter.code().get();
        return figure(step, BuiltIn.CODE_USAGE, filter)
                .filter(usage -> code < usage.getBins().size())
                .map(usage -> new Count(
                        usage.getBins().get(code), Math.round(usage.getValue()), "codes are code " + code, Map.of()))
                .stream()
                .toList();
    }

    private Optional<Figure> figure(long step, Metric whole, AnswerFilter filter) {
        Map<String, String> labels = new HashMap<>(
                BuiltIn.on(Task.splitFor(recipe).orElseThrow(), whole).labels());
        filter.rule().ifPresent(rule -> labels.put(BuiltIn.RULE, rule));
        filter.group().ifPresent(group -> labels.put(BuiltIn.GROUP, group));
        filter.code()
                .flatMap(code -> filter.position())
                .ifPresent(place -> labels.put(BuiltIn.POSITION, place.toString()));
        return run.cards()
                .at(recipe.getId(), BuiltIn.evaluatorOf(whole), step)
                .flatMap(card -> card.figure(new Metric(whole.name(), labels)));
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
