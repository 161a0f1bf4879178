package org.ravenstream.embedded;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Optional;
import org.ravenstream.embedded.broker.Ports;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.puzzles.Host;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * Where other hosts reach a broker. Its registry is on the next port.
 *
 * @param host what clients are told to connect to
 * @param ip the one address that is listened on, which is what the host's name means here
 */
record SharedAddress(String host, String ip, int port) {
    private static final int MAX_PORT = 65_534;
    private static final int MAX_TRIES = 100;
    private static final String HOST_NAME =
            "([A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?\\.)*[A-Za-z]([A-Za-z0-9-]*[A-Za-z0-9])?";

    /** What is not given stays as it last was. A port that is taken is refused, since running jobs could not follow. */
    static SharedAddress choose(Optional<String> givenHost, Optional<Integer> givenPort, Optional<SharedAddress> last)
            throws IOException {
        if (givenPort.filter(port -> port < 1 || port > MAX_PORT).isPresent()) {
            throw new InvalidInputException("--port: give 1 to " + MAX_PORT + "; the registry takes the next one");
        }
        String host = givenHost.or(() -> last.map(SharedAddress::host)).orElseGet(Host::name);
        String ip = InetAddresses.toAddrString(ownAddress(host));
        Optional<Integer> fixed = givenPort.or(() -> last.map(SharedAddress::port));
        for (int tries = 1; ; tries++) {
            SharedAddress address = new SharedAddress(host, ip, fixed.orElseGet(Ports::anyUnassigned));
            try {
                address.checkFree();
                return address;
            } catch (IOException e) {
                if (fixed.isPresent() || tries == MAX_TRIES) {
                    throw new IOException(
                            "cannot listen on the ports " + address.port() + " and " + (address.port() + 1) + " of "
                                    + host + ": " + Reasons.of(e) + "; free them, or give another --port",
                            e);
                }
            }
        }
    }

    private static InetAddress ownAddress(String host) throws IOException {
        String cure = "; give --host the name or address by which other hosts know this one";
        if (!InetAddresses.isInetAddress(host) && !host.matches(HOST_NAME)) {
            throw new InvalidInputException("'" + host + "' is not a host's name" + cure);
        }
        try {
            InetAddress address = InetAddress.getAllByName(host)[0];
            if (address.isAnyLocalAddress()
                    || (!address.isLoopbackAddress() && NetworkInterface.getByInetAddress(address) == null)) {
                throw new InvalidInputException(host + " is not an address of this machine" + cure);
            }
            return address;
        } catch (UnknownHostException e) {
            throw new InvalidInputException("the host " + host + " is unknown" + cure);
        }
    }

    private void checkFree() throws IOException {
        new ServerSocket(port, 1, InetAddresses.forString(ip)).close();
        new ServerSocket(port + 1, 1, InetAddresses.forString(ip)).close();
    }

    boolean staysOnThisHost() {
        return InetAddresses.forString(ip).isLoopbackAddress();
    }

    String bootstrap() {
        return HostAndPort.fromParts(host, port).toString();
    }

    URI registry() {
        return URI.create("https://" + HostAndPort.fromParts(host, port + 1));
    }

    String brokerSocket() {
        return HostAndPort.fromParts(ip, port).toString();
    }

    URI registrySocket() {
        return URI.create("https://" + HostAndPort.fromParts(ip, port + 1));
    }
}
