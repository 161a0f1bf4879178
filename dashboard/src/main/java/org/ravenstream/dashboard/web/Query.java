package org.ravenstream.dashboard.web;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Range;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ravenstream.dashboard.figures.Catalogue;
import org.ravenstream.dashboard.figures.Selection;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.view.RunView;

/** A request's parameters, checked. */
record Query(Context request, List<RunView> all) {
    private static final int MAX_RUNS = 200;

    /** A run's colour is its place among the {@code run} parameters, of which some may be empty. */
    Selection selection() {
        List<String> names = request.queryParams("run");
        if (names.size() > MAX_RUNS) {
            throw new InvalidInputException("over " + MAX_RUNS + " runs are selected; select fewer");
        }
        List<Selection.Member> members = IntStream.range(0, names.size())
                .filter(i -> !names.get(i).isEmpty() && names.indexOf(names.get(i)) == i)
                .mapToObj(i -> new Selection.Member(named(names.get(i)), names.get(i), i))
                .toList();
        return new Selection(
                members,
                choice("x", Selection.Progression.class).orElse(Selection.Progression.STEP),
                text("seeds").isPresent(),
                number("smooth").orElse(0.0),
                step().orElse(Selection.LAST_STEP));
    }

    RunView run() {
        return named(text("run").orElseThrow(() -> missing("run")));
    }

    Catalogue.View view() {
        return parse("view", request.pathParam("view"), Catalogue.View.class);
    }

    /** From one parameter to another; everything if neither is given. */
    Range<Double> range(String low, String high) {
        Optional<Double> from = number(low);
        Optional<Double> to = number(high);
        if (from.isPresent() != to.isPresent() || from.orElse(0.0) >= to.orElse(1.0)) {
            throw new InvalidInputException(
                    low + " and " + high + " are not a range; give both, with " + low + " the smaller");
        }
        return from.isPresent() ? Range.closed(from.get(), to.orElseThrow()) : Range.all();
    }

    Optional<Long> step() {
        return whole("step").map(Long::valueOf);
    }

    int index() {
        return whole("index").orElseThrow(() -> missing("index"));
    }

    Optional<String> text(String name) {
        return Optional.ofNullable(request.queryParam(name)).filter(text -> !text.isEmpty());
    }

    Optional<Integer> whole(String name) {
        return text(name)
                .map(text -> Optional.ofNullable(Ints.tryParse(text))
                        .filter(value -> value >= 0)
                        .orElseThrow(() ->
                                new InvalidInputException(name + ": '" + text + "' is not a whole number from 0")));
    }

    private Optional<Double> number(String name) {
        return text(name)
                .map(text -> Optional.ofNullable(Doubles.tryParse(text))
                        .filter(Double::isFinite)
                        .orElseThrow(() -> new InvalidInputException(name + ": '" + text + "' is not a number")));
    }

    <E extends Enum<E>> Optional<E> choice(String name, Class<E> type) {
        return text(name).map(text -> parse(name, text, type));
    }

    private static <E extends Enum<E>> E parse(String name, String text, Class<E> type) {
        return EnumSet.allOf(type).stream()
                .filter(value -> value.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(name + ": '" + text + "' is not allowed; give "
                        + EnumSet.allOf(type).stream().map(Query::label).collect(joining(" or "))));
    }

    static String label(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    private RunView named(String name) {
        try {
            return RunView.named(name, all);
        } catch (InvalidInputException e) {
            throw new NotFoundResponse(Reasons.of(e));
        }
    }

    static InvalidInputException missing(String name) {
        return new InvalidInputException("the parameter " + name + " is missing");
    }
}
