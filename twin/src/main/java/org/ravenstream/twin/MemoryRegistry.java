package org.ravenstream.twin;

import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.avro.Schema;
import org.ravenstream.eventlog.wire.SchemaRegistry;

/** Gives each schema an id, and checks no compatibility. */
final class MemoryRegistry implements SchemaRegistry {
    private final CopyOnWriteArrayList<Schema> schemas = new CopyOnWriteArrayList<>();

    @Override
    public int register(String subject, Schema schema) {
        schemas.addIfAbsent(schema);
        return schemas.indexOf(schema);
    }

    @Override
    public Optional<Schema> find(int id) {
        return id >= 0 && id < schemas.size() ? Optional.of(schemas.get(id)) : Optional.empty();
    }
}
