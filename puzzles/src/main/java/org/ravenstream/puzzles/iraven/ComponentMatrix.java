package org.ravenstream.puzzles.iraven;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.ravenstream.puzzles.Seeds;

/**
 * One component in all nine panels.
 *
 * @param rules on the layout, and then on type, size and colour
 * @param uniform whether all shapes of a panel are alike
 * @param lastShapes those of the last panel, and after them enough to fill every slot
 */
record ComponentMatrix(
        Component component,
        List<ComponentRule> rules,
        boolean uniform,
        List<List<Shape>> panels,
        List<Shape> lastShapes) {
    private static final List<Law> CHANGING = List.of(Law.PROGRESSION, Law.ARITHMETIC, Law.DISTRIBUTE_THREE);

    private record Fitted<T>(ComponentRule rule, List<T> values) {}

    static ComponentMatrix draw(int index, Component component, RandomGenerator random) {
        List<List<ComponentRule>> choices = Stream.concat(
                        Stream.of(layoutRules(index)), Trait.OF_SHAPES.stream().map(trait -> shapeRules(index, trait)))
                .toList();
        return draw(component, choices, random.nextInt(4) == 0, random);
    }

    /** Another with the same rules, and values of its own. */
    ComponentMatrix redrawn(RandomGenerator random) {
        return draw(component, Lists.transform(rules, List::of), uniform, random);
    }

    /** Takes each of the four rules from its own choices. */
    private static ComponentMatrix draw(
            Component component, List<List<ComponentRule>> choices, boolean uniform, RandomGenerator random) {
        Sequences sequences = new Sequences(component, random);
        Fitted<List<Integer>> layout = fit(choices.get(0), rule -> sequences.slots(rule.trait(), rule.law()), random);
        List<List<Shape>> shapes = new ArrayList<>();
        for (int panel = 0; panel < layout.values().size(); panel++) {
            boolean isFresh = panel % 3 == 0 || (layout.rule().rebuildsShapes() && !uniform);
            shapes.add(
                    isFresh
                            ? freshShapes(layout.rule().component(), component, uniform, random)
                            : shapes.get(panel - 1));
        }

        List<ComponentRule> rules = new ArrayList<>(List.of(layout.rule()));
        for (List<ComponentRule> onTrait : choices.subList(1, choices.size())) {
            Fitted<Integer> ruled = fit(onTrait, rule -> sequences.levels(rule.trait(), rule.law()), random);
            rules.add(ruled.rule());
            for (int panel = 0; panel < shapes.size() && ruled.rule().law() != Law.CONSTANT; panel++) {
                int level = ruled.values().get(panel);
                shapes.set(
                        panel,
                        shapes.get(panel).stream()
                                .map(shape -> shape.with(ruled.rule().trait(), level))
                                .toList());
            }
        }
        List<List<Shape>> panels = Streams.zip(
                        shapes.stream(),
                        layout.values().stream(),
                        (own, slots) -> Shape.withEach(own, Trait.POSITION, slots))
                .toList();
        return new ComponentMatrix(component, rules, uniform, panels, shapes.get(shapes.size() - 1));
    }

    /** The last panel's slots for the layout, and otherwise a level for each of the last shapes. */
    List<Integer> lastValues(Trait trait) {
        return trait == Trait.LAYOUT
                ? answer().stream().map(Shape::slot).toList()
                : lastShapes.stream().map(shape -> shape.get(trait)).toList();
    }

    List<Shape> answer() {
        return panels.get(panels.size() - 1);
    }

    /** Whether the shapes of one panel may differ in a trait. */
    boolean variesByShape(Trait trait) {
        return !uniform && rules.stream().anyMatch(rule -> rule.trait() == trait && rule.law() == Law.CONSTANT);
    }

    /** The traits in which a changed answer is sure to be wrong. */
    List<Trait> alterable() {
        ComponentRule layout = rules.get(0);
        List<Trait> traits = new ArrayList<>();
        if (layout.trait() != Trait.NUMBER
                && answer().size() < component.slots().size()) {
            traits.add(Trait.POSITION);
        }
        Trait.OF_SHAPES.stream()
                .filter(trait ->
                        component.values(trait).size() > 1 && !(layout.rebuildsShapes() && variesByShape(trait)))
                .forEach(traits::add);
        if (component.slots().size() > 1) {
            traits.add(Trait.NUMBER);
        }
        return traits;
    }

    private static <T> Fitted<T> fit(
            List<ComponentRule> rules, Function<ComponentRule, Optional<List<T>>> values, RandomGenerator random) {
        return Sequences.until(
                        () -> {
                            ComponentRule rule = Seeds.anyOf(rules, random);
                            return values.apply(rule).map(nine -> new Fitted<>(rule, nine));
                        },
                        Optional::isPresent)
                .orElseThrow();
    }

    private static List<ComponentRule> layoutRules(int index) {
        return Stream.concat(
                        Stream.of(new ComponentRule(index, Trait.LAYOUT, Law.CONSTANT)),
                        Stream.of(Trait.NUMBER, Trait.POSITION)
                                .flatMap(trait -> CHANGING.stream().map(law -> new ComponentRule(index, trait, law))))
                .toList();
    }

    private static List<ComponentRule> shapeRules(int index, Trait trait) {
        return Stream.of(Law.values())
                .filter(law -> trait != Trait.TYPE || law != Law.ARITHMETIC)
                .map(law -> new ComponentRule(index, trait, law))
                .toList();
    }

    /** Enough to fill every slot. */
    private static List<Shape> freshShapes(int index, Component component, boolean uniform, RandomGenerator random) {
        Supplier<Shape> any = () -> new Shape(
                index,
                0,
                Seeds.anyOf(component.values(Trait.TYPE), random),
                Seeds.anyOf(component.values(Trait.SIZE), random),
                Seeds.anyOf(component.values(Trait.COLOUR), random),
                random.nextInt(Shape.ANGLES));
        int count = component.slots().size();
        return uniform
                ? Collections.nCopies(count, any.get())
                : Stream.generate(any).limit(count).toList();
    }
}
