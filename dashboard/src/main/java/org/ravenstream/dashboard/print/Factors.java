package org.ravenstream.dashboard.print;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Explains lines that are labelled {@code RUN: FIGURE} by an entry for each run's colour and each figure's dashes. */
final class Factors {
    private static final String BETWEEN = ": ";

    private Factors() {}

    /** The lines' own entries, unless those would be more and these say the same. */
    static List<Legend.Entry> of(List<Legend.Line> lines) {
        SetMultimap<String, Integer> colours = LinkedHashMultimap.create();
        SetMultimap<String, Integer> dashes = LinkedHashMultimap.create();
        for (Legend.Line line : lines) {
            int split = line.label().indexOf(BETWEEN);
            colours.put(
                    split < 0 ? line.label() : line.label().substring(0, split),
                    line.pen().colour());
            dashes.put(
                    split < 0 ? "" : line.label().substring(split + BETWEEN.length()),
                    line.pen().dash());
        }
        List<Legend.Entry> factors = Stream.<Legend.Entry>concat(
                        colours.entries().stream()
                                .map(run -> new Legend.Line(run.getKey(), new Pen(run.getValue(), 0, false), true)),
                        dashes.entries().stream()
                                .filter(figure -> !figure.getKey().isEmpty())
                                .map(figure -> new Legend.Dashes(figure.getKey(), figure.getValue())))
                .toList();
        boolean sayTheSame = isOneToOne(colours)
                && isOneToOne(dashes)
                && lines.stream()
                        .allMatch(line -> line.isJoined() && !line.pen().isFaint());
        return sayTheSame && colours.size() > 1 && factors.size() <= lines.size() ? factors : List.copyOf(lines);
    }

    private static boolean isOneToOne(SetMultimap<String, Integer> pairs) {
        return pairs.keySet().size() == pairs.size()
                && Set.copyOf(pairs.values()).size() == pairs.size();
    }
}
