package org.ravenstream.eventlog.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.avro.Schema;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.kafka.RegistryHttp.Reply;
import org.ravenstream.eventlog.wire.SchemaRegistry;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A client of Confluent's schema registry protocol, which the embedded registry also speaks. Thread-safe. */
public final class RegistryClient implements SchemaRegistry {
    public static final String CONTENT_TYPE = "application/vnd.schemaregistry.v1+json";

    private static final Logger LOG = LoggerFactory.getLogger(RegistryClient.class);
    private static final String LEVEL = "FULL_TRANSITIVE";
    private static final String NO_LEVEL = "NONE";
    private static final int SCHEMA_NOT_FOUND = 40403;

    private final RegistryHttp http;
    private final Map<Integer, Schema> schemas = new ConcurrentHashMap<>();
    private final AtomicBoolean mayConfigure = new AtomicBoolean(true);

    public RegistryClient(LogConfig config) {
        http = new RegistryHttp(config);
    }

    public void checkReachable() {
        Reply settings = http.get("/config");
        if (settings.isForbidden()) {
            // The global settings may be for administrators alone.
            http.get("/subjects").orThrow("list its subjects");
        } else {
            settings.orThrow("read its settings");
        }
    }

    /** A schema that is there already costs no write, so it needs no right to one. */
    @Override
    public int register(String subject, Schema schema) {
        String name = URLEncoder.encode(subject, UTF_8);
        Map<String, String> body = Map.of("schema", schema.toString());
        Reply reply = http.call("POST", "/subjects/" + name, body);
        if (!reply.isSuccess()) {
            requireCompatibility(name);
            reply = http.call("POST", "/subjects/" + name + "/versions", body);
        }
        return reply.orThrow("register " + subject).required("id").asInt();
    }

    /** Our releases are compatible anyway. The level only stops other writers, so we can do without it. */
    private void requireCompatibility(String subject) {
        if (!mayConfigure.get() || levelOf(subject).equals(LEVEL)) {
            return;
        }
        Reply reply = http.call("PUT", "/config/" + subject, Map.of("compatibility", LEVEL));
        if (!reply.isForbidden()) {
            reply.orThrow("configure " + subject);
        } else if (mayConfigure.getAndSet(false)) {
            LOG.warn(
                    "the schema registry does not let us set the compatibility of {} to {}, so our subjects keep its own",
                    subject,
                    LEVEL);
        }
    }

    /** Apicurio says NONE of a subject that follows the global level. */
    private String levelOf(String subject) {
        String own = levelAt("/config/" + subject);
        return own.equals(NO_LEVEL) ? levelAt("/config") : own;
    }

    private String levelAt(String path) {
        return http.get(path).body().path("compatibilityLevel").asText(NO_LEVEL);
    }

    @Override
    public Optional<Schema> find(int id) {
        if (id >= 0 && !schemas.containsKey(id)) {
            Reply reply = http.get("/schemas/ids/" + id);
            if (reply.body().path("error_code").asInt() == SCHEMA_NOT_FOUND) {
                return Optional.empty();
            }
            String text = reply.orThrow("find schema " + id).required("schema").asText();
            schemas.put(id, new Schema.Parser().parse(text));
        }
        return Optional.ofNullable(schemas.get(id));
    }
}
