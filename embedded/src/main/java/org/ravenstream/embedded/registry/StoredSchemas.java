package org.ravenstream.embedded.registry;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.ravenstream.embedded.broker.Segments;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.eventlog.wire.SchemaRegistry;

/** A registry's schemas, read from its journal's files. It belongs to one thread. */
public final class StoredSchemas implements SchemaRegistry {
    private final Segments segments;
    private final List<String> schemas = new ArrayList<>();

    public StoredSchemas(Segments segments) {
        this.segments = segments;
    }

    @Override
    public int register(String subject, Schema schema) {
        throw new UnsupportedOperationException("a stored registry is only read");
    }

    @Override
    public Optional<Schema> find(int id) {
        if (id > schemas.size()) {
            Uncheck.run(() -> segments.read(Journal.TOPIC, record -> add(record.value())));
        }
        if (id > schemas.size()) {
            throw new UnavailableException("its log lacks the schema " + id + "; if it is in use, try again");
        }
        return id < 1 ? Optional.empty() : Optional.of(new Schema.Parser().parse(schemas.get(id - 1)));
    }

    private void add(byte @Nullable [] change) {
        String schema =
                change == null ? null : Uncheck.apply(Journal::parse, change).schema();
        if (schema != null && !schemas.contains(schema)) {
            schemas.add(schema);
        }
    }
}
