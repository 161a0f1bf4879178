package org.ravenstream.puzzles.rules;

import java.util.List;
import java.util.stream.IntStream;
import org.apiguardian.api.API;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.matrix.Channel;

/** One of the 40 rules: a relation on one attribute. Ids run shape, size, colour, then number and position. */
@API(status = API.Status.STABLE)
public record Rule(int id) {
    public static final int COUNT = 40;
    public static final List<Rule> ALL =
            IntStream.range(0, COUNT).mapToObj(Rule::new).toList();

    public Rule {
        if (id < 0 || id >= COUNT) {
            throw new InvalidInputException("there is no rule " + id + "; use ids from 0 to " + (COUNT - 1));
        }
    }

    @API(status = API.Status.INTERNAL)
    public Attribute attribute() {
        if (id < 30) {
            return Attribute.of(Channel.ALL.get(id / 10));
        }
        return relation().isLogic() ? Attribute.POSITION : Attribute.NUMBER;
    }

    @API(status = API.Status.INTERNAL)
    public Relation relation() {
        return Relation.ALL.get(id % 10);
    }

    @API(status = API.Status.INTERNAL)
    public RuleFamily family() {
        return switch (relation()) {
            case CONSTANT -> RuleFamily.CONSTANT;
            case MINUS_TWO, MINUS_ONE, PLUS_ONE, PLUS_TWO -> RuleFamily.PROGRESSION;
            case SUM, DIFFERENCE -> RuleFamily.ARITHMETIC;
            case XOR, OR, AND ->
                attribute() == Attribute.POSITION ? RuleFamily.LOGIC_POSITION : RuleFamily.LOGIC_ATTRIBUTE;
        };
    }

    public String label() {
        return attribute().label() + " " + relation().label();
    }
}
