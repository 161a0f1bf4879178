package org.ravenstream.embedded;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * How other hosts get into a data directory's broker and registry. It outlives the {@link Keys} of this host's own
 * commands: a client shows its secret only to the holder of the certificate, so a port that was taken leaks nothing.
 *
 * @param home the directory that it was made for, so that a copy of it makes its own
 */
record Sharing(String home, SharedAddress address, String secret, SelfSigned tls) {
    private static final String LISTENER = "SHARED";

    static Sharing keptOrNew(Optional<Sharing> last, Path directory, Optional<String> host, Optional<Integer> port)
            throws IOException {
        String home = directory.toRealPath().toString();
        Optional<Sharing> own = last.filter(sharing -> sharing.home().equals(home));
        SharedAddress address = SharedAddress.choose(host, port, own.map(Sharing::address));
        Optional<SelfSigned> tls = own.filter(
                        sharing -> sharing.address().host().equals(address.host()))
                .map(Sharing::tls);
        return new Sharing(
                home,
                address,
                own.map(Sharing::secret).orElseGet(Keys::newSecret),
                tls.isPresent() ? tls.get() : SelfSigned.create(address.host(), directory));
    }

    /** Under the keys of a file for {@code --properties}. */
    Map<String, String> asProperties() {
        Map<String, String> properties = new HashMap<>();
        properties.put("bootstrap", address.bootstrap());
        properties.put("kafka.security.protocol", "SASL_SSL");
        properties.put("kafka.sasl.mechanism", "PLAIN");
        properties.put("kafka.sasl.jaas.config", logins().kafka());
        properties.put("kafka.ssl.truststore.type", "PEM");
        properties.put("kafka.ssl.truststore.certificates", tls.certificate());
        properties.put("registry", address.registry().toString());
        properties.put("registry.auth", logins().registry());
        properties.put("registry.certificate", tls.certificate());
        return properties;
    }

    /** Gives a broker one more listener. Its controller, and its listener for this host, stay on loopback. */
    Map<String, String> addedTo(Keys keys) {
        Map<String, String> settings = new HashMap<>(keys.brokerSettings());
        String own = requireNonNull(settings.get("listeners"));
        settings.put("listeners", own + "," + LISTENER + "://" + address.brokerSocket());
        settings.put("advertised.listeners", own + "," + LISTENER + "://" + address.bootstrap());
        settings.merge("listener.security.protocol.map", "," + LISTENER + ":SASL_SSL", String::concat);
        settings.put("listener.name.shared.plain.sasl.jaas.config", logins().kafkaAccounts());
        settings.put("listener.name.shared.ssl.keystore.type", "PEM");
        settings.put("listener.name.shared.ssl.keystore.key", tls.key());
        settings.put("listener.name.shared.ssl.keystore.certificate.chain", tls.certificate());
        return settings;
    }

    Logins logins() {
        return new Logins(secret);
    }

    @Override
    public String toString() {
        return "Sharing[" + address + "]";
    }
}
