package org.ravenstream.models.torch;

import com.google.common.collect.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.InPlace;
import org.ravenstream.models.tensor.Scalar;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/** Builds variables that are too large for one call, a few rows at a time. */
public final class LargeVariables {
    private static final String FIRST_ROW = "firstRow";

    private LargeVariables() {}

    /**
     * Creates variables with one row for each item.
     *
     * @param inputs a graph's inputs, for some consecutive items
     * @param rows traces each variable's rows for those items, of the shape (item, column)
     */
    public static <T> void fill(
            Session session,
            List<T> items,
            int itemsPerCall,
            Function<List<T>, Map<String, Array>> inputs,
            Function<Trace, Map<String, Tensor>> rows) {
        Graph allocate = trace -> {
            rows.apply(trace).forEach((name, row) -> trace.keep(name, row.repeat(items.size(), 1)));
            return List.of();
        };
        Graph write = trace -> {
            Scalar first = Scalar.whole(trace.hostScalar(FIRST_ROW));
            rows.apply(trace)
                    .forEach((name, part) ->
                            InPlace.assign(trace.variable(name).narrow(0, first, Scalar.lengthOf(part, 0)), part));
            return List.of();
        };
        session.run(allocate, inputs.apply(items.subList(0, 1)));
        int first = 0;
        for (List<T> part : Lists.partition(items, itemsPerCall)) {
            Map<String, Array> given = new HashMap<>(inputs.apply(part));
            given.put(FIRST_ROW, Array.scalar(first));
            session.run(write, given);
            first += part.size();
        }
    }
}
