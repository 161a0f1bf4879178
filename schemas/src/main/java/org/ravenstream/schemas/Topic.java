package org.ravenstream.schemas;

import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;

/**
 * A topic, with all that decides how its events are keyed, placed and kept. Keys are UTF-8 text, so that a schema
 * change never alters one.
 *
 * @param name without the cluster's prefix
 * @param placement events with the same number share a partition
 * @param fixedPartitions set where correctness depends on the number of partitions
 */
public record Topic<V extends SpecificRecord>(
        String name,

        Schema schema,
        Function<V, String> key,
        ToIntFunction<V> placement,
        OptionalInt fixedPartitions,
        boolean compacted) {

    public Message<V> message(V event) {
        return new Message<>(this, event);
    }
}
