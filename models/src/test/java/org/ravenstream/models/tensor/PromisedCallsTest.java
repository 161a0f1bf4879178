package org.ravenstream.models.tensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.ravenstream.models.torch.Session;

class PromisedCallsTest {
    @Test
    void theOperatorsThatPluginsMayCallByNameWork() {
        Graph graph = trace -> {
            Tensor x = trace.input("x");
            Tensor padded = trace.call("constant_pad_nd", x, List.of(1, 0));
            Tensor delayed = trace.call("narrow", padded, 1, 0, trace.call("size", x, 1));
            return List.of(trace.call("stack", List.of(x, delayed), 1), trace.call("softplus", delayed));
        };

        List<Array> results;
        try (Session session = new Session(1)) {
            results = session.run(graph, Map.of("x", Array.of(new float[] {30, 40}, 1, 2)));
        }

        assertThat(results.get(0).shape()).containsExactly(1, 2, 2);
        assertThat(results.get(0).values()).containsExactly(30, 40, 0, 30);
        assertThat(results.get(1).values()).containsExactly(new float[] {(float) Math.log(2), 30}, within(1e-6f));
    }
}
