package org.ravenstream.eventlog.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Throwables;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.eventlog.wire.Certificates;
import org.ravenstream.eventlog.wire.SchemaRegistry;
import org.ravenstream.puzzles.InvalidInputException;

/** A client of Confluent's schema registry protocol, which the embedded registry also speaks. Thread-safe. */
public final class RegistryClient implements SchemaRegistry {
    public static final String CONTENT_TYPE = "application/vnd.schemaregistry.v1+json";

    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int SCHEMA_NOT_FOUND = 40403;

    private final String base;
    private final Optional<String> authorization;
    private final HttpClient http;
    private final Map<Integer, Schema> schemas = new ConcurrentHashMap<>();

    public RegistryClient(LogConfig config) {
        base = config.registry().toString().replaceFirst("/$", "");
        authorization = config.credentials().registryAuthorization();
        HttpClient.Builder client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TIMEOUT);
        config.credentials().registryCertificate().ifPresent(pem -> {
            try {
                client.sslContext(Certificates.trustingOnly(pem));
            } catch (GeneralSecurityException | IOException e) {
                throw new InvalidInputException("registry.certificate holds no certificate in PEM; copy it again");
            }
        });
        http = client.build();
    }

    public void checkReachable() {
        succeed(call("GET", "/config", Map.of()), "read its settings");
    }

    @Override
    public int register(String subject, Schema schema) {
        String name = URLEncoder.encode(subject, UTF_8);
        succeed(call("PUT", "/config/" + name, Map.of("compatibility", "FULL_TRANSITIVE")), "configure " + subject);
        JsonNode reply = call("POST", "/subjects/" + name + "/versions", Map.of("schema", schema.toString()));
        return succeed(reply, "register " + subject).required("id").asInt();
    }

    @Override
    public Optional<Schema> find(int id) {
        if (id >= 0 && !schemas.containsKey(id)) {
            JsonNode reply = call("GET", "/schemas/ids/" + id, Map.of());
            if (reply.path("error_code").asInt() == SCHEMA_NOT_FOUND) {
                return Optional.empty();
            }
            String text = succeed(reply, "find schema " + id).required("schema").asText();
            schemas.put(id, new Schema.Parser().parse(text));
        }
        return Optional.ofNullable(schemas.get(id));
    }

    private JsonNode succeed(JsonNode reply, String action) {
        if (reply.has("error_code")) {
            throw new UnavailableException("the schema registry at " + base + " refused to " + action + ": "
                    + reply.path("message").asText());
        }
        return reply;
    }

    private JsonNode call(String method, String path, Map<String, String> body) {
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path))
                    .timeout(TIMEOUT)
                    .header("Content-Type", CONTENT_TYPE)
                    .method(
                            method,
                            body.isEmpty()
                                    ? HttpRequest.BodyPublishers.noBody()
                                    : HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)));
            authorization.ifPresent(value -> request.header("Authorization", value));
            HttpResponse<byte[]> response = http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            if (response.statusCode() == 401 || response.statusCode() == 403) {
                throw new UnavailableException(
                        "the schema registry at " + base + " refused us; check registry.auth or registry.token");
            }
            return JSON.readValue(response.body(), ObjectNode.class);
        } catch (IOException e) {
            if (Throwables.getCausalChain(e).stream().anyMatch(CertificateException.class::isInstance)) {
                throw new UnavailableException(
                        "the schema registry at " + base
                                + " has a certificate that we do not trust; check registry.certificate",
                        e);
            }
            throw new UnavailableException(
                    "no schema registry answers at " + base + "; check that it is running, and --registry", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
