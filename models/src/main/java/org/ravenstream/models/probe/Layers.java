package org.ravenstream.models.probe;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.models.settings.Setting;

/** The names of the layers that a network marks, and those that are probed unless a recipe says otherwise. */
public record Layers(List<String> all, List<String> usual) {
    private static final int MOST_PROBED = 24;

    public static String ofBlock(int index) {
        return String.valueOf(index);
    }

    /** Blocks by their number. The usual ones are the first and the last of each quarter: 0, 2, 5, 8 and 11 of 12. */
    public static Layers ofBlocks(int depth) {
        return new Layers(
                IntStream.range(0, depth).mapToObj(Layers::ofBlock).toList(),
                IntStream.rangeClosed(0, 4)
                        .mapToObj(quarter -> ofBlock(Math.max(0, quarter * depth / 4 - 1)))
                        .distinct()
                        .toList());
    }

    /** These, and one more that is usually probed. */
    public Layers and(String layer) {
        return new Layers(
                Stream.concat(all.stream(), Stream.of(layer)).toList(),
                Stream.concat(usual.stream(), Stream.of(layer)).toList());
    }

    Setting<List<String>> setting() {
        return Setting.choice("layers", all, name -> name).list(MOST_PROBED).withDefault(String.join(",", usual));
    }
}
