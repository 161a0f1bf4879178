package org.ravenstream.evaluators;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.wire.Codecs;
import org.ravenstream.eventlog.wire.SchemaRegistry;

/** Real codecs on a registry in memory. */
public final class TestCodecs implements SchemaRegistry {
    private final List<Schema> schemas = new ArrayList<>();

    public static Codecs create() {
        return new Codecs(new LogConfig("unused", URI.create("http://127.0.0.1"), "t"), new TestCodecs());
    }

    @Override
    public int register(String subject, Schema schema) {
        schemas.add(schema);
        return schemas.size() - 1;
    }

    @Override
    public Optional<Schema> find(int id) {
        return schemas.stream().skip(id).findFirst();
    }
}
