package org.ravenstream.evaluators.builtin;

import java.util.List;
import org.ravenstream.evaluators.api.Share;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.rules.Verdict;
import org.ravenstream.puzzles.scoring.ConsistencyCounts;
import org.ravenstream.runs.shards.ProbeAccuracy;
import org.ravenstream.runs.shards.ShardContent;

/** The checker's findings on a shard, as shares for any group of rules. */
final class Scores {
    private final ConsistencyCounts counts = new ConsistencyCounts();
    private final List<Verdict> verdicts;
    private final ShardContent content;

    Scores(ShardContent content) {
        verdicts = content.matrices().stream().map(counts::add).toList();
        this.content = content;
    }

    ConsistencyCounts counts() {
        return counts;
    }

    List<Verdict> verdicts() {
        return verdicts;
    }

    /** Test matrices of these rules that a probe classed rightly. */
    static Share probed(ProbeAccuracy accuracy, RuleSet rules) {
        return Share.of(
                rules.ids().stream().mapToLong(accuracy.correct()::get).sum(),
                (long) rules.size() * accuracy.testPerRule());
    }

    /** Rows that follow any of these rules, of all rows. */
    Share rows(RuleSet rules) {
        if (rules.size() == 1) {
            return new Share(counts.rowsOf(rules.rules().get(0)), counts.rows(), counts.matrices());
        }
        long rows = 0;
        for (Verdict verdict : verdicts) {
            for (RuleSet row : verdict.rows()) {
                rows += (row.bits() & rules.bits()) == 0 ? 0 : 1;
            }
        }
        return new Share(rows, counts.rows(), counts.matrices());
    }

    /** Matrices that are C3 by any of these rules, of all matrices. */
    Share c3(RuleSet rules) {
        long matrices = rules.size() == 1
                ? counts.c3Of(rules.rules().get(0))
                : verdicts.stream()
                        .filter(verdict -> (verdict.shared().bits() & rules.bits()) != 0)
                        .count();
        return Share.of(matrices, counts.matrices());
    }

    /** Answers that make their matrix C3, of all answers to puzzles on these rules. */
    Share completion(RuleSet rules) {
        List<Rule> puzzleRules = content.puzzleRules();
        long answers = 0;
        long correct = 0;
        for (int i = 0; i < puzzleRules.size(); i++) {
            if (rules.contains(puzzleRules.get(i))) {
                answers++;
                Verdict verdict = verdicts.get(i);
                correct += (content.ownRule() ? verdict.shared().contains(puzzleRules.get(i)) : verdict.isC3()) ? 1 : 0;
            }
        }
        return new Share(correct, answers, answers / content.particles());
    }
}
