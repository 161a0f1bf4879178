package org.ravenstream.models.setmodel;

import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.models.torch.Session;

/**
 * Learned distributions over one attribute of one row. They start as noise, and none belongs to an attribute, so what
 * one learns from sizes it can say of colours.
 */
interface Experts {
    /** Each kind of expert fits four of the five leads. */
    int LEADS = 4;

    /** Stands for the logarithm of zero, whose gradient would not be finite. */
    float IMPOSSIBLE = -1e4f;

    /** Draws the panels of a row's lead that are unknown: all three, or the third. */
    interface Drawer {
        void draw(Lead lead, int expert, Tokens tokens, int row, RandomGenerator random);
    }

    List<Lead> leads();

    int count();

    List<Parameter> parameters();

    Map<String, Array> inputs(List<Tokens> batch);

    /** The log-probability of all three rows, as (matrix, lead, expert). An empty first or second panel voids its row. */
    Tensor logLikelihoods(Trace trace);

    /** The same, with the last panel summed out. */
    Tensor logLikelihoodsOfPuzzles(Trace trace);

    Drawer drawer(Session session);
}
