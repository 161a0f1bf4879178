package org.ravenstream.lab.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.scoring.ConsistencyCounts;

/** The well-formedness and rule consistency of some matrices. */
record CheckReport(ConsistencyCounts counts, long validRowsWhenShuffled) implements Section {
    @Override
    public void putInto(Map<String, Object> json) {
        json.put("matrices", counts.matrices());
        json.put("rows", counts.rows());
        json.put("slots", counts.slots());
        json.put("wellFormedSlots", counts.wellFormedSlots());
        json.put("wellFormedMatrices", counts.wellFormedMatrices());
        json.put("validRows", counts.validRows());
        json.put("validRowsWhenShuffled", validRowsWhenShuffled);
        json.put("c2", counts.c2());
        json.put("c3", counts.c3());
        json.put("c23", counts.c23());
        json.put("c3ByRule", Rule.ALL.stream().map(counts::c3Of).toList());
        json.put("rowsByRule", Rule.ALL.stream().map(counts::rowsOf).toList());
    }

    @Override
    public void putShares(Map<String, Double> shares) {
        double matrices = (double) counts.matrices();
        shares.put("well-formed", counts.wellFormedSlots() / (double) counts.slots());
        shares.put("well-formed-matrices", counts.wellFormedMatrices() / matrices);
        shares.put("valid", counts.validRows() / (double) counts.rows());
        shares.put("valid-shuffled", validRowsWhenShuffled / (double) counts.rows());
        shares.put("c2", counts.c2() / matrices);
        shares.put("c3", counts.c3() / matrices);
        shares.put("c23", counts.c23() / matrices);
    }

    @Override
    public void print(Page page) {
        List<List<String>> byRule = new ArrayList<>(List.of(List.of("rule", "rows", "C3")));
        Rule.ALL.forEach(rule -> byRule.add(List.of(
                String.format(Locale.ROOT, "%2d %s", rule.id(), rule.label()),
                String.valueOf(counts.rowsOf(rule)),
                String.valueOf(counts.c3Of(rule)))));
        page.table(byRule);
        page.result("");
        page.table(List.of(
                Section.row("well-formed slots", counts.wellFormedSlots(), counts.slots()),
                Section.row("well-formed matrices", counts.wellFormedMatrices(), counts.matrices()),
                Section.row("valid rows", counts.validRows(), counts.rows()),
                Section.row("  when shuffled", validRowsWhenShuffled, counts.rows()),
                Section.row("C2", counts.c2(), counts.matrices()),
                Section.row("C3", counts.c3(), counts.matrices()),
                Section.row("C23", counts.c23(), counts.matrices())));
    }
}
