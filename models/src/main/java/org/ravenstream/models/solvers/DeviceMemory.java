package org.ravenstream.models.solvers;

import com.google.common.collect.Maps;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.torch.Session;

/**
 * Holds a solver's points on a session's device, so that it never waits for the device between two calls of its
 * network. Points are freed by age: no solver looks back further than two such calls, and one that did would fail.
 */
public final class DeviceMemory implements AutoCloseable {
    private static final int GENERATIONS = 3;
    private static final String RESULT = "result";
    private static final Graph JOIN =
            keeping(trace -> List.of(Tensor.concat(0, trace.variable("a"), trace.variable("b"))));

    private final Session session;
    private final Deque<List<String>> generations = new ArrayDeque<>(List.of(new ArrayList<>()));
    private long made;

    public DeviceMemory(Session session) {
        this.session = session;
    }

    /** A graph for {@link #run}, of one whose operands are variables and whose results are (point, coordinate). */
    public static Graph keeping(Graph graph) {
        return trace -> {
            List<Tensor> results = graph.trace(trace);
            for (int i = 0; i < results.size(); i++) {
                trace.keep(RESULT + i, results.get(i));
            }
            return List.of();
        };
    }

    /** Marks a call of the network. */
    public void age() {
        generations.add(new ArrayList<>());
        if (generations.size() > GENERATIONS) {
            generations.remove().forEach(session::remove);
        }
    }

    /** Runs a graph from {@link #keeping}, each of whose results has this count and dimension. */
    public List<Points> run(
            Graph graph, Map<String, Points> operands, Map<String, Array> inputs, int count, int dimension) {
        Map<String, String> variables = new HashMap<>(
                Maps.transformValues(operands, points -> place(points).variable()));
        List<DevicePoints> results = new ArrayList<>();
        for (String result : session.keptBy(graph)) {
            DevicePoints points = new DevicePoints(this, nextVariable(), count, dimension);
            variables.put(result, points.variable());
            results.add(points);
        }
        session.run(graph, inputs, name -> variables.getOrDefault(name, name));
        results.forEach(result -> generations.getLast().add(result.variable()));
        return List.copyOf(results);
    }

    /** The first points, and then the second. */
    public Points join(Points first, Points second) {
        return run(JOIN, Map.of("a", first, "b", second), Map.of(), first.count() + second.count(), first.dimension())
                .get(0);
    }

    /** A copy that outlives this memory. */
    public static Points fetch(Points points) {
        return points.onHost();
    }

    /** The same points, on the device. */
    public Points hold(Points points) {
        return place(points);
    }

    private DevicePoints place(Points points) {
        if (points instanceof DevicePoints held) {
            return held;
        }
        String variable = nextVariable();
        session.set(variable, Array.tabulate(List.of(points.count(), points.dimension()), points.onHost()::at), false);
        generations.getLast().add(variable);
        return new DevicePoints(this, variable, points.count(), points.dimension());
    }

    HostPoints read(DevicePoints points) {
        float[] values = session.get(points.variable()).values();
        return Points.tabulate(points.count(), points.dimension(), i -> {
                    if (!Float.isFinite(values[i])) {
                        throw new ArithmeticException("a sample turned " + values[i]);
                    }
                    return values[i];
                })
                .onHost();
    }

    private String nextVariable() {
        return "points." + made++;
    }

    @Override
    public void close() {
        generations.forEach(generation -> generation.forEach(session::remove));
    }
}
