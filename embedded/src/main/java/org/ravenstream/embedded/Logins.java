package org.ravenstream.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import org.apache.kafka.common.security.plain.PlainLoginModule;

/** The logins that are made from one secret. */
final class Logins {
    private static final String USER = "raven";

    private final String secret;

    Logins(String secret) {
        this.secret = secret;
    }

    String passwordFor(String purpose) {
        return Hashing.hmacSha256(secret.getBytes(UTF_8))
                .hashString(purpose, UTF_8)
                .toString()
                .substring(0, 32);
    }

    /** A client's JAAS configuration. */
    String kafka() {
        return module() + ";";
    }

    /** A listener's JAAS configuration. */
    String kafkaAccounts() {
        return module() + " user_" + USER + "=\"" + passwordFor("broker") + "\";";
    }

    /** As user:password. */
    String registry() {
        return USER + ":" + passwordFor("registry");
    }

    private String module() {
        return PlainLoginModule.class.getName() + " required username=\"" + USER + "\" password=\""
                + passwordFor("broker") + "\"";
    }
}
