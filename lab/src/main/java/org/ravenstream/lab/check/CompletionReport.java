package org.ravenstream.lab.check;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.puzzles.rules.Verdict;

/** How many answers make their puzzle C3. */
final class CompletionReport implements Section {
    private final long[] answersByRule = new long[Rule.COUNT];
    private final long[] correctByRule = new long[Rule.COUNT];
    private final long[] correctByCopying = new long[Rule.COUNT];
    private final RuleSet heldOut;

    CompletionReport(RuleSet heldOut) {
        this.heldOut = heldOut;
    }

    void add(Rule ofPuzzle, Verdict verdict, Verdict ofCopy) {
        correctByCopying[ofPuzzle.id()] += ofCopy.isC3() ? 1 : 0;
        answersByRule[ofPuzzle.id()]++;
        correctByRule[ofPuzzle.id()] += verdict.isC3() ? 1 : 0;
    }

    @Override
    public void putInto(Map<String, Object> json) {
        Map<String, Object> completion = counts(RuleSet.ALL);
        completion.put("trained", counts(heldOut.complement()));
        completion.put("heldOut", counts(heldOut));
        completion.put("answersByRule", answersByRule);
        completion.put("correctByRule", correctByRule);
        json.put("completion", completion);
    }

    @Override
    public void putShares(Map<String, Double> shares) {
        shares.put("completion", sum(correctByRule, RuleSet.ALL) / (double) sum(answersByRule, RuleSet.ALL));
        shares.put("completion-copy", sum(correctByCopying, RuleSet.ALL) / (double) sum(answersByRule, RuleSet.ALL));
        if (sum(answersByRule, heldOut) > 0) {
            shares.put("completion-held-out", sum(correctByRule, heldOut) / (double) sum(answersByRule, heldOut));
        }
    }

    @Override
    public void print(Page page) {
        page.table(List.of(
                row("completion", RuleSet.ALL),
                row("  on trained rules", heldOut.complement()),
                row("  on held-out rules", heldOut),
                byCopying("copying the eighth panel", RuleSet.ALL),
                byCopying("  on held-out rules", heldOut)));
    }

    private Map<String, Object> counts(RuleSet rules) {
        return new TreeMap<>(Map.of(
                "answers", sum(answersByRule, rules),
                "correct", sum(correctByRule, rules),
                "correctByCopying", sum(correctByCopying, rules)));
    }

    private List<String> row(String name, RuleSet rules) {
        return Section.row(name, sum(correctByRule, rules), sum(answersByRule, rules));
    }

    private List<String> byCopying(String name, RuleSet rules) {
        return Section.row(name, sum(correctByCopying, rules), sum(answersByRule, rules));
    }

    private static long sum(long[] byRule, RuleSet rules) {
        return rules.ids().stream().mapToLong(id -> byRule[id]).sum();
    }
}
