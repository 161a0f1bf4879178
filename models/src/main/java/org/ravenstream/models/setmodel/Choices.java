package org.ravenstream.models.setmodel;

import java.util.List;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/** The one hidden choice behind a matrix, a lead and an expert, and how likely each is before any panel is seen. */
final class Choices {
    record HiddenChoice(Experts kind, int expert, Lead lead) {}

    private final List<Experts> kinds;
    private final int experts;
    private final double borrowing;
    private final Parameter logits;

    /**
     * @param headStart by how many nats each expert prefers one lead at first, so that leads do not fight over it
     * @param borrowing the share of an expert's weight that is spread evenly over its leads, whatever the data say
     */
    Choices(Parameters parameters, List<Experts> kinds, int labels, double headStart, double borrowing) {
        this.kinds = kinds;
        this.borrowing = borrowing;
        experts = kinds.stream().mapToInt(Experts::count).sum();
        Initialiser homes = (shape, random) -> Array.tabulate(
                shape, at -> at % experts % Experts.LEADS == at / experts % Experts.LEADS ? 0 : -headStart);
        logits = parameters.add("choices", homes, labels, Experts.LEADS, experts);
    }

    List<Experts> kinds() {
        return kinds;
    }

    int count() {
        return Experts.LEADS * experts;
    }

    /** Choices are numbered by the lead's place among its kind's, and then by expert through all kinds. */
    HiddenChoice get(int index) {
        int expert = index % experts;
        for (Experts kind : kinds) {
            if (expert < kind.count()) {
                return new HiddenChoice(kind, expert, kind.leads().get(index / experts));
            }
            expert -= kind.count();
        }
        throw new IndexOutOfBoundsException(index);
    }

    /** log π, as (matrix, choice), where π = (1 − borrowing) · learned + borrowing · its mean over the leads. */
    Tensor logPriors(Trace trace) {
        Tensor learned = logits.in(trace)
                .reshape(-1, count()) // (label, choice)
                .logSoftmax()
                .exp()
                .reshape(-1, Experts.LEADS, experts); // (label, lead, expert)
        return learned.times(1 - borrowing)
                .plus(learned.mean(1).unsqueeze(1).times(borrowing))
                .plus(Float.MIN_NORMAL)
                .log()
                .reshape(-1, count()) // (label, choice)
                .lookUp(Condition.labels(trace));
    }
}
