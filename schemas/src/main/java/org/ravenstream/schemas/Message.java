package org.ravenstream.schemas;

import org.apache.avro.specific.SpecificRecord;

/** An event on its way to a topic. */
public record Message<V extends SpecificRecord>(Topic<V> topic, V event) {
    public String key() {
        return topic.key().apply(event);
    }

    public int partition(int partitions) {
        return Math.floorMod(topic.placement().applyAsInt(event), partitions);
    }
}
