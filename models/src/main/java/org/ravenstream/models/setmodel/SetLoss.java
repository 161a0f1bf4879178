package org.ravenstream.models.setmodel;

import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.MatrixObjective;
import org.ravenstream.models.forward.Forward;
import org.ravenstream.models.probe.Representation;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * The negative log-likelihood of a matrix's tokens x, with the hidden lead l and expert e summed out exactly.
 *
 * <pre>L = −log Σ π(l, e) · p(x's lead | l, e) · p(the rest of x | its lead, l), over l and e.</pre>
 *
 * {@link Choices} gives the first factor, {@link Experts} the second, and {@link Background} the third.
 */
record SetLoss(Choices choices, Background background) implements MatrixObjective, Representation, Forward.Source {
    /** The layer that holds the probability of each choice, given the matrix. */
    static final String CHOICE_LAYER = "choice";

    /** Choices so many nats behind the best get no gradient, which would be a denormal number and slow some CPUs. */
    private static final double HOPELESS = 30;

    @Override
    public Order order() {
        return Order.WITH_REPLACEMENT;
    }

    @Override
    public Map<String, Array> inputs(List<Matrix> batch, RandomGenerator random) {
        return inputs(batch.stream().map(Tokens::of).toList());
    }

    @Override
    public Map<String, Array> inputsAt(List<Matrix> matrices, double time) {
        return inputs(matrices.stream().map(Tokens::of).toList());
    }

    Map<String, Array> inputs(List<Tokens> batch) {
        Map<String, Array> inputs = Background.inputs(batch);
        choices.kinds().forEach(kind -> inputs.putAll(kind.inputs(batch)));
        return inputs;
    }

    @Override
    public void trace(Trace trace) {
        markChoice(logJoint(trace));
    }

    private static Tensor markChoice(Tensor joint) {
        joint.trace().mark(CHOICE_LAYER, joint.logSoftmax().exp().unsqueeze(1));
        return joint;
    }

    /** A matrix that has its last panel has nothing to sum out, so this pass serves both kinds. */
    @Override
    public Forward forward() {
        return Forward.ofTokens(
                this::checkedInputs, trace -> Map.of("log_joint", markChoice(logJointOfPuzzles(trace))));
    }

    private Map<String, Array> checkedInputs(List<Matrix> matrices) {
        int malformed = Iterables.indexOf(matrices, matrix -> matrix.wellFormedSlots() < Matrix.PANELS * Matrix.SLOTS);
        if (malformed >= 0) {
            throw new InvalidInputException(
                    "matrix " + malformed + " has a malformed object, which the set model cannot read; leave it out");
        }
        return inputsAt(matrices, 0);
    }

    /** The cells are not read: sets are worked out in Java, and come as inputs. */
    @Override
    public Tensor loss(Tensor cells) {
        Tensor joint = logJoint(cells.trace());
        Tensor best = joint.detach().max(-1);
        return joint.minus(best.unsqueeze(-1))
                .atLeast(-HOPELESS)
                .exp()
                .sum(-1)
                .log()
                .plus(best)
                .mean()
                .negate();
    }

    /** log p(choice, tokens), as (matrix, choice). */
    Tensor logJoint(Trace trace) {
        return logJoint(trace, kind -> kind.logLikelihoods(trace));
    }

    /** The same of matrices whose last panel is unknown. */
    Tensor logJointOfPuzzles(Trace trace) {
        return logJoint(trace, kind -> kind.logLikelihoodsOfPuzzles(trace));
    }

    private Tensor logJoint(Trace trace, Function<Experts, Tensor> ofLeads) {
        Tensor left = background.logLikelihoods(trace);
        Tensor[] byKind = choices.kinds().stream()
                .map(kind -> ofLeads.apply(kind)
                        .plus(left.select(1, trace.constant(indices(kind.leads())))
                                .unsqueeze(-1)))
                .toArray(Tensor[]::new);
        return Tensor.concat(-1, byKind)
                .reshape(-1, choices.count()) // (matrix, choice)
                .plus(choices.logPriors(trace));
    }

    private static Array indices(List<Lead> leads) {
        return Array.tabulate(List.of(leads.size()), i -> Lead.ALL.indexOf(leads.get(i)));
    }
}
