package org.ravenstream.embedded.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import javax.net.ssl.SSLContext;
import org.apache.avro.Schema;
import org.apache.kafka.common.KafkaException;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.RefusedException;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.eventlog.kafka.RegistryClient;
import org.ravenstream.puzzles.InvalidInputException;

/** The part of Confluent's schema registry protocol that clients and Kafka UIs use, for Avro. */
public final class RegistryServer implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int MAX_BODY_BYTES = 1 << 19;

    private final Journal journal;
    private final SchemaSubjects subjects;
    private final HttpServer server;
    private final Optional<String> authorization;

    /** A thread for each request, so that a client which stalls holds up no other. */
    private final ExecutorService requests = Executors.newCachedThreadPool();

    /** Listens at the registry's address, and asks for the registry's credentials if there are any. */
    public RegistryServer(LogConfig config) throws IOException {
        this(config, config.registry(), config.credentials().registryAuthorization(), Optional.empty());
    }

    /** Keeps its content in the broker of {@code config}, but has an address and a credential of its own. */
    public static RegistryServer overTls(LogConfig config, URI address, String authorization, SSLContext tls)
            throws IOException {
        return new RegistryServer(config, address, Optional.of(authorization), Optional.of(tls));
    }

    private RegistryServer(LogConfig config, URI address, Optional<String> authorization, Optional<SSLContext> tls)
            throws IOException {
        this.authorization = authorization;
        if (!address.getScheme().equals(tls.isPresent() ? "https" : "http") || address.getPort() < 0) {
            throw new InvalidInputException("cannot listen at " + address + "; give --registry as http://HOST:PORT");
        }
        InetAddress host = InetAddress.getAllByName(address.getHost())[0];
        boolean brokerIsOpen = config.credentials()
                .kafka()
                .getOrDefault("security.protocol", "PLAINTEXT")
                .equalsIgnoreCase("PLAINTEXT");
        if (authorization.isEmpty() && !(host.isLoopbackAddress() && brokerIsOpen)) {
            throw new InvalidInputException(
                    "a registry beyond loopback, or of a secured broker, needs a password; set registry.auth or registry.token");
        }
        journal = new Journal(config);
        try {
            subjects = new SchemaSubjects(journal);
            server = listen(new InetSocketAddress(host, address.getPort()), tls);
        } catch (BindException e) {
            journal.close();
            throw new IOException(
                    "cannot listen at " + address + ": " + e.getMessage() + "; give --registry another port", e);
        }
        server.createContext("/", this::handle);
        server.setExecutor(requests);
        server.start();
    }

    private static HttpServer listen(InetSocketAddress socket, Optional<SSLContext> tls) throws IOException {
        if (tls.isEmpty()) {
            return HttpServer.create(socket, 0);
        }
        HttpsServer secure = HttpsServer.create(socket, 0);
        secure.setHttpsConfigurator(new HttpsConfigurator(tls.get()));
        return secure;
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            try {
                authorise(exchange);
                reply(exchange, 200, answer(exchange, exchange.getRequestBody().readNBytes(MAX_BODY_BYTES)));
            } catch (RegistryError e) {
                refuse(exchange, e);
            } catch (IOException | UnavailableException | KafkaException e) {
                // Clients would retry a failure for ever, so the broker's refusal is passed on as one.
                int code =
                        RefusedException.behind(e).isPresent() ? RegistryError.FORBIDDEN : RegistryError.STORE_FAILED;
                refuse(exchange, new RegistryError(code, Reasons.of(e)));
            }
        }
    }

    /** It guards the subjects, and so neither reads from the network nor writes to it. */
    private synchronized byte[] answer(HttpExchange exchange, byte[] body) throws IOException {
        subjects.catchUp();
        return JSON.writeValueAsBytes(route(exchange, body));
    }

    private void authorise(HttpExchange exchange) {
        byte[] given = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"))
                .getBytes(UTF_8);
        if (authorization
                .filter(needed -> !MessageDigest.isEqual(needed.getBytes(UTF_8), given))
                .isPresent()) {
            throw new RegistryError(RegistryError.UNAUTHORISED, "Unauthorized");
        }
    }

    /** Routes by the path's pattern, in which * stands for each name or number. */
    private Object route(HttpExchange exchange, byte[] body) throws IOException {
        List<String> path = Splitter.on('/')
                .omitEmptyStrings()
                .splitToList(exchange.getRequestURI().getPath());
        int firstName = !path.isEmpty() && Set.of("schemas", "compatibility").contains(path.get(0)) ? 2 : 1;
        String pattern = IntStream.range(0, path.size())
                .mapToObj(i -> i == firstName || i == firstName + 2 ? "*" : path.get(i))
                .collect(joining("/", exchange.getRequestMethod() + " /", ""));
        String name = path.size() > firstName ? path.get(firstName) : SchemaSubjects.GLOBAL;
        String version = path.size() > firstName + 2 ? path.get(firstName + 2) : "";
        return switch (pattern) {
            case "GET /subjects" -> subjects.names();
            case "GET /subjects/*/versions" ->
                subjects.versionsOf(name).stream()
                        .map(SchemaSubjects.Version::version)
                        .toList();
            case "GET /subjects/*/versions/*" -> subjects.version(name, version);
            case "POST /subjects/*/versions" -> subjects.register(name, schemaIn(body));
            case "POST /subjects/*" -> subjects.lookUp(name, schemaIn(body));
            case "GET /schemas/ids/*" ->
                Map.of("schema", subjects.usesOf(name).get(0).schema());
            case "GET /schemas/ids/*/versions" ->
                subjects.usesOf(name).stream()
                        .map(use -> Map.of("subject", use.subject(), "version", use.version()))
                        .toList();
            case "POST /compatibility/subjects/*/versions/*" ->
                Map.of(
                        "is_compatible",
                        subjects.isCompatible(name, schemaIn(body), List.of(subjects.version(name, version))));
            case "GET /config", "GET /config/*" -> {
                boolean orGlobal =
                        String.valueOf(exchange.getRequestURI().getQuery()).contains("defaultToGlobal=true");
                yield Map.of("compatibilityLevel", subjects.level(name, orGlobal));
            }
            case "PUT /config", "PUT /config/*" -> {
                subjects.setLevel(name, levelIn(body));
                yield Map.of("compatibility", subjects.level(name, false));
            }
            default -> throw new RegistryError(RegistryError.NO_ROUTE, "HTTP 404 Not Found");
        };
    }

    private static Schema schemaIn(byte[] body) {
        try {
            return new Schema.Parser().parse(JSON.readTree(body).path("schema").asText());
        } catch (IOException | RuntimeException e) {
            throw new RegistryError(RegistryError.INVALID_SCHEMA, "Invalid Avro schema: " + Reasons.of(e));
        }
    }

    private static Compatibility levelIn(byte[] body) {
        try {
            return Compatibility.valueOf(
                    JSON.readTree(body).path("compatibility").asText());
        } catch (IOException | IllegalArgumentException e) {
            throw new RegistryError(
                    RegistryError.INVALID_LEVEL, "The level must be one of " + List.of(Compatibility.values()));
        }
    }

    private static void refuse(HttpExchange exchange, RegistryError error) throws IOException {
        reply(
                exchange,
                error.status(),
                JSON.writeValueAsBytes(Map.of("error_code", error.code(), "message", Reasons.of(error))));
    }

    private static void reply(HttpExchange exchange, int status, byte[] bytes) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", RegistryClient.CONTENT_TYPE);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }

    @Override
    public void close() {
        server.stop(0);
        requests.shutdown();
        synchronized (this) {
            journal.close();
        }
    }
}
