package org.ravenstream.models.solvers;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Scalar;
import org.ravenstream.models.tensor.Tensor;

/** Points on a device, in single precision. An operation only queues work there. */
final class DevicePoints extends Points {
    private static final Map<Operation, Graph> GRAPHS = Maps.toMap(
            EnumSet.allOf(Operation.class),
            operation -> DeviceMemory.keeping(trace ->
                    List.of(operation.of(trace.variable("a"), trace.variable("b"), Scalar.of(trace.hostScalar("k"))))));
    private static final Graph SQUARED_LENGTHS = DeviceMemory.keeping(trace -> {
        Tensor a = trace.variable("a");
        return List.of(a.square().sum(1).unsqueeze(1));
    });
    private static final Graph SELECT =
            DeviceMemory.keeping(trace -> List.of(trace.variable("a").select(0, trace.input("points"))));

    private final DeviceMemory memory;
    private final String variable;

    DevicePoints(DeviceMemory memory, String variable, int count, int dimension) {
        super(count, dimension);
        this.memory = memory;
        this.variable = variable;
    }

    DeviceMemory memory() {
        return memory;
    }

    String variable() {
        return variable;
    }

    @Override
    HostPoints onHost() {
        return memory.read(this);
    }

    @Override
    Points apply(Operation operation, Points other, double number) {
        return memory.run(
                        requireNonNull(GRAPHS.get(operation)),
                        Map.of("a", this, "b", other),
                        Map.of("k", Array.scalar(number)),
                        count(),
                        dimension())
                .get(0);
    }

    @Override
    public Points squaredLengths() {
        return memory.run(SQUARED_LENGTHS, Map.of("a", this), Map.of(), count(), 1)
                .get(0);
    }

    @Override
    public Points select(int[] points) {
        Array indices = Array.tabulate(List.of(points.length), i -> points[i]);
        return memory.run(SELECT, Map.of("a", this), Map.of("points", indices), points.length, dimension())
                .get(0);
    }
}
