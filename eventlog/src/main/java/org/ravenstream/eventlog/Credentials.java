package org.ravenstream.eventlog;

import java.util.Map;
import java.util.Optional;

/**
 * Settings that may be secret. They go to the clients and nowhere else.
 *
 * @param kafka passed to every Kafka client, such as SASL and TLS settings
 * @param registryAuthorization the value of the HTTP header
 */
public record Credentials(Map<String, String> kafka, Optional<String> registryAuthorization) {
    public static final Credentials NONE = new Credentials(Map.of(), Optional.empty());

    @Override
    public String toString() {
        return "[hidden]";
    }
}
