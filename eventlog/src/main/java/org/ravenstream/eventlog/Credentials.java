package org.ravenstream.eventlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.Map;
import java.util.Optional;

/**
 * Settings that may be secret. They go to the clients and nowhere else.
 *
 * @param kafka passed to every Kafka client, such as SASL and TLS settings
 * @param registryAuthorization the value of the HTTP header
 * @param registryCertificate in PEM, what to trust the registry by in place of the JVM's authorities
 */
public record Credentials(
        Map<String, String> kafka, Optional<String> registryAuthorization, Optional<String> registryCertificate) {
    public static final Credentials NONE = new Credentials(Map.of(), Optional.empty(), Optional.empty());

    /** The header for a login of the form user:password. */
    public static String basic(String login) {
        return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "[hidden]";
    }
}
