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

    /** As published: nothing is unseen, and the candidates are bisected. */
    public static SymbolicPuzzle puzzle(Configuration configuration, RandomGenerator random) {
        return draw(configuration, configuration.components(), Distractors.BISECTED, random);
    }

    public static SymbolicPuzzle puzzle(
            Configuration configuration,
            Unseen unseen,
            boolean isTest,
            Distractors distractors,
            RandomGenerator random) {
        List<Component> components = configuration.components().stream()
                .map(component -> component.withColours(colour -> unseen.allowsColour(colour, isTest)))
                .toList();
        return Sequences.until(
                () -> draw(configuration, components, distractors, random), puzzle -> unseen.allows(puzzle, isTest));
    }

    private static SymbolicPuzzle draw(
            Configuration configuration, List<Component> components, Distractors distractors, RandomGenerator random) {
        List<ComponentMatrix> parts = new ArrayList<>();
        for (Component component : components) {
            parts.add(ComponentMatrix.draw(parts.size(), component, random));
        }
        return switch (distractors) {
            case BISECTED -> assemble(configuration, parts, new AnswerSet(parts, random).bisected(), random);
            case ONE_CHANGE -> assemble(configuration, parts, new AnswerSet(parts, random).changedOnce(), random);
            case IMPARTIAL ->
                Twins.like(parts, random)
                        .map(twins -> assemble(configuration, twins.own(), twins.candidates(), random))
                        .orElseGet(() -> draw(configuration, components, distractors, random));
        };
    }

    /** The right candidate is given first. */
    private static SymbolicPuzzle assemble(
            Configuration configuration,
            List<ComponentMatrix> parts,
            List<List<Shape>> candidates,
            RandomGenerator random) {
        List<List<Shape>> panels = new ArrayList<>();
        for (int panel = 0; panel < Pictures.CONTEXT; panel++) {
            int place = panel;
            panels.add(join(Lists.transform(parts, part -> part.panels().get(place))));
        }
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
