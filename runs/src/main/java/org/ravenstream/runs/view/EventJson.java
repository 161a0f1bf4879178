package org.ravenstream.runs.view;

import com.fasterxml.jackson.databind.node.NullNode;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** Turns an Avro value into the maps, lists and numbers that JSON has. Bytes become lists of signed numbers. */
public final class EventJson {
    private EventJson() {}

    public static Object of(@Nullable Object value) {
        if (value instanceof SpecificRecord event) {
            Map<String, Object> fields = new LinkedHashMap<>();
            event.getSchema().getFields().forEach(field -> fields.put(field.name(), of(event.get(field.pos()))));
            return fields;
        }
        if (value instanceof List<?> list) {
            return list.stream().map(EventJson::of).toList();
        }
        if (value instanceof ByteBuffer bytes) {
            return IntStream.range(bytes.position(), bytes.limit())
                    .map(bytes::get)
                    .toArray();
        }
        return value == null ? NullNode.getInstance() : value;
    }
}
