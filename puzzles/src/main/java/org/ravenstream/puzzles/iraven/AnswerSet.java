package org.ravenstream.puzzles.iraven;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.pictures.Pictures;

/**
 * Makes candidates by attribute bisection: three times, it adds a copy of every candidate so far with one trait wrong.
 * The right value and the wrong one are then equally common, so a vote among the candidates tells nothing.
 */
record AnswerSet(List<ComponentMatrix> parts, RandomGenerator random) {
    private static final int BISECTIONS = 3;

    private record Alteration(int part, Trait trait) {}

    /** Each component's shapes. */
    private record Candidate(List<List<Shape>> parts) {
        Candidate changed(int part, UnaryOperator<List<Shape>> change) {
            List<List<Shape>> all = new ArrayList<>(parts);
            all.set(part, change.apply(parts.get(part)));
            return new Candidate(all);
        }
    }

    private List<Alteration> possible() {
        return IntStream.range(0, parts.size())
                .boxed()
                .flatMap(part -> parts.get(part).alterable().stream().map(trait -> new Alteration(part, trait)))
                .toList();
    }

    /** The right panel, and then seven that each have one trait wrong. */
    List<List<Shape>> changedOnce() {
        List<Alteration> possible = possible();
        Stream<Candidate> wrong = Stream.generate(() -> Seeds.anyOf(possible, random))
                .map(one -> right().changed(
                                one.part(),
                                changes(parts.get(one.part()), one.trait(), 1).get(0)));
        return Stream.concat(Stream.of(right()), wrong)
                .map(candidate -> IRaven.join(candidate.parts()))
                .distinct()
                .limit(Pictures.CANDIDATES)
                .toList();
    }

    private Candidate right() {
        return new Candidate(parts.stream().map(ComponentMatrix::answer).toList());
    }

    /** Eight different panels, the right one first. */
    List<List<Shape>> bisected() {
        List<Alteration> possible = possible();
        // A new number goes last, since it leaves no shape where the other changes expect one.
        List<Alteration> chosen = IntStream.of(Seeds.permutation(possible.size(), random))
                .limit(BISECTIONS)
                .mapToObj(possible::get)
                .sorted(Comparator.comparing(alteration -> alteration.trait() == Trait.NUMBER))
                .toList();
        return Sequences.until(
                () -> bisect(chosen).stream()
                        .map(candidate -> IRaven.join(candidate.parts()))
                        .toList(),
                panels -> Set.copyOf(panels).size() == Pictures.CANDIDATES);
    }

    private List<Candidate> bisect(List<Alteration> chosen) {
        List<Candidate> candidates = new ArrayList<>(List.of(right()));
        for (Alteration alteration : chosen) {
            List<Candidate> before = List.copyOf(candidates);
            // With fewer than three traits to alter, the last is a number, and takes enough values to make up eight.
            int variants = alteration.trait() == Trait.NUMBER ? Pictures.CANDIDATES / before.size() - 1 : 1;
            for (UnaryOperator<List<Shape>> change :
                    changes(parts.get(alteration.part()), alteration.trait(), variants)) {
                before.forEach(candidate -> candidates.add(candidate.changed(alteration.part(), change)));
            }
        }
        return candidates;
    }

    private List<UnaryOperator<List<Shape>>> changes(ComponentMatrix part, Trait trait, int variants) {
        if (trait != Trait.NUMBER) {
            List<Integer> values = wrongValues(part, trait);
            return List.of(shapes -> Shape.withEach(shapes, trait, values));
        }
        List<Integer> wrong = others(part, Trait.NUMBER, part.answer().size());
        int[] order = Seeds.permutation(wrong.size(), random);
        // Where numbers are scarce, any may repeat or be left out: a full grid of like shapes can be only one
        // candidate.
        return IntStream.range(0, variants)
                .mapToObj(variant ->
                        recount(part, variants < wrong.size() ? wrong.get(order[variant]) : Seeds.anyOf(wrong, random)))
                .toList();
    }

    /** A value for each shape. Together they differ from the right ones in any order. */
    private List<Integer> wrongValues(ComponentMatrix part, Trait trait) {
        List<Integer> right =
                part.answer().stream().map(shape -> shape.get(trait)).toList();
        return Sequences.until(
                () -> {
                    if (trait == Trait.POSITION) {
                        return part.component().anySlots(right.size(), random);
                    }
                    return part.variesByShape(trait)
                            ? right.stream()
                                    .map(value -> Seeds.anyOf(others(part, trait, value), random))
                                    .toList()
                            : Collections.nCopies(right.size(), Seeds.anyOf(others(part, trait, right.get(0)), random));
                },
                values -> !HashMultiset.create(values).equals(HashMultiset.create(right)));
    }

    /** Reuses the same shapes in every candidate. Candidates whose slots differ get different new ones. */
    private UnaryOperator<List<Shape>> recount(ComponentMatrix part, int count) {
        List<Integer> reused = Stream.generate(
                        () -> random.nextInt(part.answer().size()))
                .limit(count)
                .toList();
        Map<List<Integer>, List<Integer>> newSlots = new HashMap<>();
        return shapes -> Shape.withEach(
                Lists.transform(reused, shapes::get),
                Trait.POSITION,
                newSlots.computeIfAbsent(
                        shapes.stream().map(Shape::slot).toList(),
                        unused -> part.component().anySlots(count, random)));
    }

    private static List<Integer> others(ComponentMatrix part, Trait trait, int right) {
        return part.component().values(trait).stream()
                .filter(value -> value != right)
                .toList();
    }
}
