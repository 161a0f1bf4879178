package org.ravenstream.dashboard.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.Header;
import io.javalin.http.UnauthorizedResponse;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.MessageDigest;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * Where the dashboard listens, and whom it answers.
 *
 * @param port if empty, the usual one while that is free, and otherwise any
 * @param allowedHosts names besides loopback's by which it may be asked for, such as a proxy's
 * @param token what every request must show
 * @param isOwnToken whether the user chose the token. The dashboard may then listen beyond loopback, under any name
 */
public record Access(String host, OptionalInt port, List<String> allowedHosts, String token, boolean isOwnToken) {
    public static final String LOOPBACK = "127.0.0.1";
    public static final int USUAL_PORT = 8040;
    private static final Set<String> LOOPBACK_NAMES = Set.of("localhost", LOOPBACK, "::1");
    private static final String TOKEN = "token";

    public Access {
        if (port.orElse(0) < 0 || port.orElse(0) > 65_535) {
            throw new InvalidInputException(
                    "--port: " + port.getAsInt() + " is out of range; give 1 to 65535, or 0 for any");
        }
        if (!token.matches("[A-Za-z0-9._~-]{12,200}")) {
            throw new InvalidInputException(
                    "RAVEN_TOKEN is not usable; give 12 to 200 letters, digits, '.', '_', '~' or '-'");
        }
        if (!isLoopback(host) && !isOwnToken) {
            throw new InvalidInputException(
                    "--host " + host + " would show the runs to the network; set RAVEN_TOKEN, or leave --host out");
        }
        allowedHosts = allowedHosts.stream()
                .map(name -> nameIn(name)
                        .orElseThrow(() -> new InvalidInputException(
                                "--allow-host: '" + name + "' is not a host; give one like hub.example.org")))
                .toList();
    }

    /** Throws unless a request may be answered. */
    void check(Context request) {
        // A page elsewhere can reach loopback under a name of its own.
        String asked = nameIn(Objects.requireNonNullElse(request.header(Header.HOST), ""))
                .orElse("");
        if (!isOwnToken && !LOOPBACK_NAMES.contains(asked) && !asked.equals(host) && !allowedHosts.contains(asked)) {
            throw new ForbiddenResponse(
                    "this dashboard does not answer to the host '" + asked + "'; start it with --allow-host " + asked);
        }
        checkToken(request, token);
    }

    /** The token comes once in the address, and from then on in a cookie. */
    private static void checkToken(Context request, String secret) {
        String cookie = "raven-token-" + request.req().getLocalPort();
        Predicate<String> isSecret = text -> MessageDigest.isEqual(text.getBytes(UTF_8), secret.getBytes(UTF_8));
        if (Stream.ofNullable(request.queryParam(TOKEN)).anyMatch(isSecret)) {
            request.header("Set-Cookie", cookie + "=" + secret + "; Path=/; HttpOnly; SameSite=Lax");
        } else if (Stream.concat(
                        Stream.ofNullable(request.cookie(cookie)),
                        Stream.ofNullable(request.header(Header.AUTHORIZATION))
                                .map(header -> header.replaceFirst("^Bearer ", "")))
                .noneMatch(isSecret)) {
            throw new UnauthorizedResponse(
                    "this dashboard needs its token; open the whole address that its command printed");
        }
    }

    private static Optional<String> nameIn(String address) {
        try {
            return Optional.of(HostAndPort.fromString(address).getHost().toLowerCase(Locale.ROOT))
                    .filter(name -> name.matches("[a-z0-9._:-]+"));
        } catch (IllegalArgumentException notAnAddress) {
            return Optional.empty();
        }
    }

    private static boolean isLoopback(String host) {
        try {
            return InetAddress.getByName(host).isLoopbackAddress();
        } catch (UnknownHostException e) {
            throw new InvalidInputException(
                    "--host: '" + host + "' is not known; give one of this machine's addresses");
        }
    }
}
