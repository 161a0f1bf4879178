package org.ravenstream.evaluators.builtin;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.api.Shard;
import org.ravenstream.evaluators.api.Share;
import org.ravenstream.evaluators.api.Summary;
import org.ravenstream.evaluators.api.Tally;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.shards.ProbeAccuracy;
import org.ravenstream.runs.shards.ShardContent;
import org.ravenstream.schemas.Task;

/** Rows, C3, completion and probes on the rules that the model never saw, beside the trained ones and chance. */
public final class HeldOut implements Evaluator {

    private static final int CHANCE_MATRICES = 50_000;
    private static final int CHANCE_PUZZLES = 2000;

    /** How a shard is scored. */
    private record Scoring(Task task, boolean ownRule) {}

    private final Map<String, Map<Scoring, Map<Metric, Share>>> chanceByDataset = new ConcurrentHashMap<>();

    @Override
    public String name() {
        return BuiltIn.HELD_OUT;
    }

    @Override
    public int version() {
        return 2;
    }

    /** Chance is a model that draws every cell uniformly, scored like any other. */
    @Override
    public void prepare(Dataset dataset) {
        RandomGenerator random = Seeds.random(0);
        List<Matrix> matrices = Stream.generate(() -> Matrix.uniform(random))
                .limit(CHANCE_MATRICES)
                .toList();

        List<Matrix> test = dataset.read(Split.TEST);
        int particles = CHANCE_MATRICES / CHANCE_PUZZLES;
        List<Matrix> answers = new ArrayList<>();
        List<Rule> rules = new ArrayList<>();
        for (int i = 0; i < Math.min(test.size(), CHANCE_PUZZLES) * particles; i++) {
            answers.add(test.get(i / particles).withLastPanel(matrices.get(i).lastPanel()));
            rules.add(dataset.spec().ruleAt(Split.TEST, i / particles));
        }
        Map<Scoring, Map<Metric, Share>> chance = new HashMap<>();
        chance.put(new Scoring(Task.GENERATE, false), shares(Task.GENERATE, ShardContent.generated(matrices), dataset));
        for (boolean ownRule : List.of(false, true)) {
            chance.put(
                    new Scoring(Task.COMPLETE, ownRule),
                    shares(Task.COMPLETE, new ShardContent(answers, rules, particles, ownRule), dataset));
        }
        chanceByDataset.put(dataset.id(), chance);
    }

    @Override
    public void score(Shard shard, Tally tally) {
        shares(shard.task(), shard.content(), shard.dataset()).forEach(tally::add);
    }

    @Override
    public void scoreOther(SpecificRecord result, Dataset dataset, Tally tally) {
        for (ProbeAccuracy accuracy : ProbeAccuracy.of(result)) {
            Metric metric = new Metric(BuiltIn.PROBE.name(), accuracy.labels());
            tally.add(BuiltIn.onHeldOutRules(metric), Scores.probed(accuracy, dataset.heldOut()));
            tally.add(
                    BuiltIn.onTrainedRules(metric),
                    Scores.probed(accuracy, dataset.spec().trained()));
        }
    }

    @Override
    public void summarise(Shard latest, Summary summary) {
        requireNonNull(requireNonNull(chanceByDataset.get(latest.dataset().id()))
                        .get(new Scoring(latest.task(), latest.content().ownRule())))
                .forEach((metric, share) -> summary.addBaseline(BuiltIn.byChance(metric), share));
    }

    private static Map<Metric, Share> shares(Task task, ShardContent content, Dataset dataset) {
        Scores scores = new Scores(content);
        Map<Metric, Share> shares = new LinkedHashMap<>();
        BiConsumer<Metric, Function<RuleSet, Share>> both = (metric, share) -> {
            shares.put(BuiltIn.onHeldOutRules(metric), share.apply(dataset.heldOut()));
            shares.put(
                    BuiltIn.onTrainedRules(metric), share.apply(dataset.spec().trained()));
        };
        if (task == Task.COMPLETE) {
            both.accept(BuiltIn.COMPLETION, scores::completion);
        } else {
            both.accept(BuiltIn.ROWS, scores::rows);
            both.accept(BuiltIn.C3, scores::c3);
        }
        return shares;
    }
}
