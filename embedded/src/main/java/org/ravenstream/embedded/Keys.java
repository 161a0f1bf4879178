package org.ravenstream.embedded;

import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.ravenstream.embedded.broker.Ports;
import org.ravenstream.eventlog.Credentials;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.TopicSettings;

/**
 * How to reach a data directory's broker and registry, and the secret that lets one in.
 *
 * @param home the directory that they were made for, so that a copy of it makes its own
 */
public record Keys(String home, Ports ports, String secret) {
    private static final int SECRET_BYTES = 32;

    /** A server keeps these while it can. Whoever has taken one of the ports may have been shown the secret. */
    static Keys keptOrNew(Optional<Keys> last, Path directory) throws IOException {
        String home = directory.toRealPath().toString();
        Optional<Keys> own = last.filter(keys -> keys.home().equals(home));
        Ports ports = own.map(Keys::ports).orElse(Ports.ANY).orFree();
        return own.filter(keys -> keys.ports().equals(ports)).orElseGet(() -> new Keys(home, ports, newSecret()));
    }

    public static String newSecret() {
        byte[] bytes = new byte[SECRET_BYTES];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** A password for one purpose, which does not give away those for others. */
    public String passwordFor(String purpose) {
        return logins().passwordFor(purpose);
    }

    /** The credentials under the keys of a file for {@code --properties}. */
    public Map<String, String> asProperties() {
        Map<String, String> properties = new TreeMap<>(Map.of("registry.auth", logins().registry()));
        kafkaSettings().forEach((key, value) -> properties.put("kafka." + key, value));
        return properties;
    }

    public LogConfig config(String prefix, int partitions) {
        return new LogConfig(
                ports.bootstrap(),
                ports.registryAddress(),
                prefix,
                partitions,
                OptionalInt.empty(),
                TopicSettings.NONE,
                new Credentials(
                        kafkaSettings(), Optional.of(Credentials.basic(logins().registry())), Optional.empty()));
    }

    /** With the default topic settings. */
    public LogConfig config() {
        return config(LogConfig.DEFAULT_PREFIX, LogConfig.DEFAULT_PARTITIONS);
    }

    /** What makes both of a broker's listeners ask for the password. */
    Map<String, String> brokerSettings() {
        String accounts = logins().kafkaAccounts();
        return Map.of(
                "listeners",
                        "CLIENTS://" + ports.bootstrap() + ",CONTROLLER://" + Ports.HOST + ":" + ports.controller(),
                "listener.security.protocol.map", "CLIENTS:SASL_PLAINTEXT,CONTROLLER:SASL_PLAINTEXT",
                "inter.broker.listener.name", "CLIENTS",
                "sasl.enabled.mechanisms", "PLAIN",
                "sasl.mechanism.inter.broker.protocol", "PLAIN",
                "sasl.mechanism.controller.protocol", "PLAIN",
                "listener.name.clients.plain.sasl.jaas.config", accounts,
                "listener.name.controller.plain.sasl.jaas.config", accounts);
    }

    private Map<String, String> kafkaSettings() {
        return Map.of(
                "security.protocol", "SASL_PLAINTEXT", "sasl.mechanism", "PLAIN", "sasl.jaas.config", logins().kafka());
    }

    private Logins logins() {
        return new Logins(secret);
    }

    @Override
    public String toString() {
        return "Keys[" + ports + "]";
    }
}
