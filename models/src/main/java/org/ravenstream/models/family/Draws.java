package org.ravenstream.models.family;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.apiguardian.api.API;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.torch.Session;

/**
 * Some results to be drawn from a network whose weights are in a session.
 *
 * @param settings the solver's
 * @param randoms each result's random stream
 * @param labels each result's label, for the network's {@link Condition}
 */
@API(status = API.Status.STABLE)
public record Draws(
        @API(status = API.Status.INTERNAL) Session session,
        Settings settings,
        List<RandomGenerator> randoms,
        List<Integer> labels) {
    @API(status = API.Status.INTERNAL)
    public Draws {
        checkArgument(randoms.size() == labels.size(), "each result needs a stream and a label");
    }

    public int count() {
        return randoms.size();
    }

    /** Those from {@code from} up to but not including {@code to}. */
    public Draws part(int from, int to) {
        return new Draws(session, settings, randoms.subList(from, to), labels.subList(from, to));
    }

    /** Runs a graph on all of them. Each instance of a graph is compiled once, so keep it in a field. */
    public List<Array> run(Graph graph, Map<String, Array> inputs) {
        return session.run(graph, Condition.withLabels(inputs, labels));
    }
}
