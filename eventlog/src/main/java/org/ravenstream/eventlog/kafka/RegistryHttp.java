package org.ravenstream.eventlog.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Throwables;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.RefusedException;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.eventlog.wire.Certificates;
import org.ravenstream.puzzles.InvalidInputException;

/** Carries requests to a schema registry, and tells its refusals from its outages. Thread-safe. */
final class RegistryHttp {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final ObjectMapper JSON = new ObjectMapper();

    /** Its body is missing unless it is JSON, which a proxy's error page is not. */
    record Reply(String registry, int status, JsonNode body) {
        private static final Set<Integer> FORBIDDEN = Set.of(401, 403, 405);

        /** A schema that is incompatible or invalid, or a registry that is read-only. */
        private static final Set<Integer> REJECTED = Set.of(409, 422);

        boolean isSuccess() {
            return status / 100 == 2 && body.isContainerNode() && !body.has("error_code");
        }

        boolean isForbidden() {
            return FORBIDDEN.contains(status);
        }

        JsonNode orThrow(String action) {
            if (isSuccess()) {
                return body;
            }
            String who = "the schema registry at " + registry;
            // The message of a failed login is left out, since it may quote the credential.
            if (isForbidden()) {
                throw new RefusedException(who + " refused us when asked to " + action + " (HTTP " + status
                        + "); check registry.auth or registry.token, and its rights");
            }
            String reason = body.path("message").asText("HTTP " + status).replaceAll("\\s+", " ");
            if (REJECTED.contains(status)) {
                throw new RefusedException(who + " refused to " + action + ": " + reason);
            }
            throw new UnavailableException(who + " failed to " + action + ": " + reason
                    + (status < 500 ? "; check --registry, which for Apicurio ends in /apis/ccompat/v6 or later" : ""));
        }
    }

    private final String base;
    private final Optional<String> authorization;
    private final HttpClient http;

    RegistryHttp(LogConfig config) {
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

    Reply get(String path) {
        return call("GET", path, Map.of());
    }

    Reply call(String method, String path, Map<String, String> body) {
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path))
                    .timeout(TIMEOUT)
                    .header("Content-Type", RegistryClient.CONTENT_TYPE)
                    .method(
                            method,
                            body.isEmpty()
                                    ? HttpRequest.BodyPublishers.noBody()
                                    : HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)));
            authorization.ifPresent(value -> request.header("Authorization", value));
            HttpResponse<byte[]> response = http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
            return new Reply(base, response.statusCode(), parse(response.body()));
        } catch (IOException e) {
            if (Throwables.getCausalChain(e).stream().anyMatch(CertificateException.class::isInstance)) {
                throw new RefusedException(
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

    private static JsonNode parse(byte[] body) {
        try {
            return JSON.readTree(body);
        } catch (IOException notJson) {
            return MissingNode.getInstance();
        }
    }
}
