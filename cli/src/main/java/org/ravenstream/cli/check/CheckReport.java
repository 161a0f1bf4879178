package org.ravenstream.cli.check;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.eventlog.view.Formats;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.puzzles.scoring.ConsistencyCounts;
import org.ravenstream.puzzles.scoring.CopyIndex;
import org.ravenstream.puzzles.scoring.CopyLevel;

/** The counts of one file of matrices, taken in one pass. */
public final class CheckReport {
    private final ConsistencyCounts counts = new ConsistencyCounts();
    private final Map<CopyLevel, Long> copies = new EnumMap<>(CopyLevel.class);
    private final Optional<TrainingFile> against;

    public CheckReport(List<Matrix> matrices, Optional<TrainingFile> against) {
        this.against = against;
        Optional<CopyIndex> index = against.map(file -> CopyIndex.inMemory(file.matrices()));
        for (Matrix matrix : matrices) {
            counts.add(matrix);
            if (index.isPresent()) {
                CopyLevel.ALL.forEach(
                        level -> copies.merge(level, (long) index.get().copies(level, matrix), Long::sum));
            }
        }
    }

    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("matrices", counts.matrices());
        json.put("rows", counts.rows());
        json.put("slots", counts.slots());
        json.put("wellFormedSlots", counts.wellFormedSlots());
        json.put("wellFormedMatrices", counts.wellFormedMatrices());
        json.put("validRows", counts.validRows());
        json.put("c2", counts.c2());
        json.put("c3", counts.c3());
        json.put("c23", counts.c23());
        json.put("c3ByRule", Rule.ALL.stream().map(counts::c3Of).toList());
        json.put("rowsByRule", Rule.ALL.stream().map(counts::rowsOf).toList());
        against.ifPresent(file -> {
            json.put(
                    "against",
                    new TreeMap<>(Map.of(
                            "matrices",
                            file.matrices().size(),
                            "heldOut",
                            file.leftOut().ids())));
            json.put(
                    "memorized",
                    new TreeMap<>(Map.of(
                            "matrix", copies(CopyLevel.MATRIX),
                            "row", copies(CopyLevel.ROW),
                            "panel", copies(CopyLevel.PANEL),
                            "rowByAttribute",
                                    copiesOfEach(CopyLevel.SHAPE_ROW, CopyLevel.SIZE_ROW, CopyLevel.COLOUR_ROW),
                            "panelByAttribute",
                                    copiesOfEach(
                                            CopyLevel.SHAPE_PANEL, CopyLevel.SIZE_PANEL, CopyLevel.COLOUR_PANEL))));
            json.put(
                    "memorizedArrangementFree",
                    new TreeMap<>(Map.of(
                            "matrix", copies(CopyLevel.ARRANGEMENT_FREE_MATRIX),
                            "row", copies(CopyLevel.ARRANGEMENT_FREE_ROW))));
        });
        return json;
    }

    public void print(Terminal terminal) {
        List<List<String>> byRule = new ArrayList<>(List.of(List.of("rule", "rows", "C3")));
        Rule.ALL.forEach(rule -> byRule.add(List.of(
                String.format(Locale.ROOT, "%2d %s", rule.id(), rule.label()),
                String.valueOf(counts.rowsOf(rule)),
                String.valueOf(counts.c3Of(rule)))));
        terminal.table(byRule);
        terminal.result("");
        terminal.table(List.of(
                row("well-formed slots", counts.wellFormedSlots(), counts.slots()),
                row("well-formed matrices", counts.wellFormedMatrices(), counts.matrices()),
                row("valid rows", counts.validRows(), counts.rows()),
                row("C2", counts.c2(), counts.matrices()),
                row("C3", counts.c3(), counts.matrices()),
                row("C23", counts.c23(), counts.matrices())));
        against.ifPresent(file -> {
            terminal.result("");
            terminal.result("Copies from the " + file.matrices().size() + " matrices of " + file.path()
                    + (file.leftOut().isEmpty() ? "" : ", without its held-out rules " + file.leftOut()) + ":");
            terminal.table(CopyLevel.ALL.stream()
                    .map(level -> row(level.label(), copies(level), counts.matrices() * level.itemsPerMatrix()))
                    .toList());
        });
    }

    private long copies(CopyLevel level) {
        return copies.getOrDefault(level, 0L);
    }

    private List<Long> copiesOfEach(CopyLevel... levels) {
        return Stream.of(levels).map(this::copies).toList();
    }

    private static List<String> row(String name, long count, long total) {
        return List.of(name, Formats.share((double) count / total), count + "/" + total);
    }
}
