package org.ravenstream.dashboard.print;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ravenstream.dashboard.chart.Series;

/** Hands out the pens of a figure: the same for a label in every panel, and none twice in a panel. */
final class Pens {
    private final Map<String, Pen> byLabel = new HashMap<>();

    /** For the series of the next panel. */
    List<Pen> of(List<Series> panel) {
        Map<String, Pen> own = new HashMap<>();
        Set<Pen> taken = new HashSet<>();
        for (Series series : panel) {
            Pen known = byLabel.get(series.label());
            if (known != null && known.isFaint() == Pen.of(series).isFaint() && taken.add(known)) {
                own.put(series.label(), known);
            }
        }
        List<Pen> pens = new ArrayList<>();
        for (Series series : panel) {
            Pen known = own.remove(series.label());
            Pen pen = known != null
                    ? known
                    : Stream.iterate(Pen.of(series), Pen::next)
                            .limit(Pen.COUNT)
                            .filter(free -> !taken.contains(free))
                            .findFirst()
                            .orElse(Pen.of(series));
            taken.add(pen);
            byLabel.putIfAbsent(series.label(), pen);
            pens.add(pen);
        }
        return pens;
    }
}
