package org.ravenstream.puzzles.iraven;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.pictures.Pictures;

/** Generates I-RAVEN puzzles (Hu et al., 2021). */
public final class IRaven {
    /** Raise this whenever the same random stream would give another puzzle. */
    public static final int VERSION = 1;

    private IRaven() {}

    public static SymbolicPuzzle puzzle(Configuration configuration, RandomGenerator random) {
        List<ComponentMatrix> parts = new ArrayList<>();
        for (Component component : configuration.components()) {
            parts.add(ComponentMatrix.draw(parts.size(), component, random));
        }
        List<List<Shape>> panels = new ArrayList<>();
        for (int panel = 0; panel < Pictures.CONTEXT; panel++) {
            int place = panel;
            panels.add(join(Lists.transform(parts, part -> part.panels().get(place))));
        }
        List<List<Shape>> candidates = new AnswerSet(parts, random).draw();
        int[] order = Seeds.permutation(Pictures.CANDIDATES, random);
        IntStream.of(order).forEach(candidate -> panels.add(candidates.get(candidate)));
        return new SymbolicPuzzle(
                configuration,
                panels,
                Ints.indexOf(order, 0),
                parts.stream().flatMap(part -> part.rules().stream()).toList());
    }

    /** The components' shapes as one panel. Their order says nothing about how they were made. */
    static List<Shape> join(List<List<Shape>> components) {
        return components.stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingInt(Shape::component).thenComparingInt(Shape::slot))
                .toList();
    }
}
