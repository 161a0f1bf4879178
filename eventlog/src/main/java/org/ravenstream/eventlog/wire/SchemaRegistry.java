package org.ravenstream.eventlog.wire;

import java.util.Optional;
import org.apache.avro.Schema;

/** Gives schemas their ids. */
public interface SchemaRegistry {
    /** The id of this schema, registered under the subject if it is new there. */
    int register(String subject, Schema schema);

    Optional<Schema> find(int id);
}
