package org.ravenstream.exchange.archive;

import static com.google.common.base.Preconditions.checkArgument;

import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.ravenstream.schemas.events.RunOrigin;
import org.ravenstream.schemas.events.StoredFile;

/** Moves events from one run's id to another's. It refuses any that speak of a third run's results or files. */
record Reassignment(String from, String to) {
    /** Changes the event, and returns it. */
    <V extends IndexedRecord> V apply(V event) {
        for (Schema.Field field : event.getSchema().getFields()) {
            Object value = event.get(field.pos());
            if (value instanceof IndexedRecord inner) {
                apply(inner);
            } else if (field.name().equals("run") && !(event instanceof RunOrigin)) {
                checkArgument(from.equals(value), "an event is another run's");
                event.put(field.pos(), to);
            }
        }
        if (event instanceof StoredFile file) {
            String inFolder = file.getLocation().substring(file.getLocation().indexOf('/') + 1);
            checkArgument(
                    file.getLocation().equals(from + "/" + inFolder) && inFolder.matches("\\d+/\\d+/\\w+\\.\\w+"),
                    "a file lies outside the run's folder");
            file.put("location", to + "/" + inFolder);
        }
        return event;
    }
}
