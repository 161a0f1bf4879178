package org.ravenstream.evaluators.builtin;

import java.util.List;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.api.Shard;
import org.ravenstream.evaluators.api.Share;
import org.ravenstream.evaluators.api.Summary;
import org.ravenstream.evaluators.api.Tally;
import org.ravenstream.eventlog.datasets.Dataset;
import org.ravenstream.eventlog.metrics.Metric;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleFamily;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.scoring.ConsistencyCounts;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.shards.ProbeAccuracy;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Verdicts;

/** The paper's hierarchy, from well-formed objects to C3, and the accuracy of completions and probes. It also publishes verdicts. */
public final class Consistency implements Evaluator {

    @Override
    public String name() {
        return BuiltIn.CONSISTENCY;
    }

    @Override
    public int version() {
        return 2;
    }

    @Override
    public void score(Shard shard, Tally tally) {
        Scores scores = new Scores(shard.content());
        if (shard.task() == Task.COMPLETE) {
            tally.add(BuiltIn.COMPLETION, scores.completion(RuleSet.ALL));
            addByRuleAndFamily(tally, BuiltIn.COMPLETION, scores::completion);
        } else {
            ConsistencyCounts counts = scores.counts();
            long matrices = counts.matrices();
            tally.add(BuiltIn.WELL_FORMED, new Share(counts.wellFormedSlots(), counts.slots(), matrices));
            tally.add(BuiltIn.WELL_FORMED_MATRICES, Share.of(counts.wellFormedMatrices(), matrices));
            tally.add(BuiltIn.VALID, new Share(counts.validRows(), counts.rows(), matrices));
            tally.add(BuiltIn.C2, Share.of(counts.c2(), matrices));
            tally.add(BuiltIn.C3, Share.of(counts.c3(), matrices));
            tally.add(BuiltIn.C23, Share.of(counts.c23(), matrices));
            addByRuleAndFamily(tally, BuiltIn.ROWS, scores::rows);
            addByRuleAndFamily(tally, BuiltIn.C3, scores::c3);
        }
        tally.publish(Topics.VERDICTS.message(new Verdicts(
                shard.header(),
                Matrix.pack(shard.matrices()),
                scores.verdicts().stream()
                        .flatMap(verdict -> verdict.rows().stream())
                        .map(RuleSet::ids)
                        .toList(),
                shard.puzzleRules().stream().map(Rule::id).toList())));
    }

    /** Only the largest training set is broken down, which keeps a checkpoint's figures within one record. */
    @Override
    public void scoreOther(SpecificRecord result, Dataset dataset, Tally tally) {
        for (ProbeAccuracy accuracy : ProbeAccuracy.of(result)) {
            Metric metric = new Metric(BuiltIn.PROBE.name(), accuracy.labels());
            tally.add(metric, Scores.probed(accuracy, RuleSet.ALL));
            if (accuracy.isLargest()) {
                addByRuleAndFamily(tally, metric, rules -> Scores.probed(accuracy, rules));
            }
        }
    }

    @Override
    public void summarise(Shard latest, Summary summary) {
        if (latest.task() == Task.GENERATE) {
            long seen = latest.dataset().spec().trained().ids().stream()
                    .filter(rule ->
                            summary.share(BuiltIn.C3.with(BuiltIn.RULE, rule)).count() > 0)
                    .count();
            summary.addValue(BuiltIn.TRAINED_RULES_SEEN, (double) seen);
        }
    }

    private static void addByRuleAndFamily(Tally tally, Metric metric, Function<RuleSet, Share> share) {
        for (RuleFamily family : RuleFamily.values()) {
            tally.add(metric.with(BuiltIn.FAMILY, family.label()), share.apply(family.rules()));
        }
        for (Rule rule : Rule.ALL) {
            tally.add(metric.with(BuiltIn.RULE, rule.id()), share.apply(RuleSet.of(List.of(rule))));
        }
    }
}
