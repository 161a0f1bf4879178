package org.ravenstream.dashboard.samples;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ravenstream.schemas.events.Figure;

/**
 * So many of so many, as an evaluator counted them at a checkpoint. It is the figure that the charts show.
 *
 * @param what goes on from the two numbers, such as "matrices are C3"
 * @param filters those that leave what it counts
 */
public record Count(long count, long total, String what, Map<String, String> filters) {
    /** Nothing if the figure is missing. */
    static Stream<Count> of(Optional<Figure> figure, String what, Map<String, String> filters) {
        return figure
                .filter(own -> own.getCount() != null && own.getTotal() != null)
                .map(own -> new Count(own.getCount(), own.getTotal(), what, filters))
                .stream();
    }
}
