package org.ravenstream.embedded.broker;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;

/** The loopback ports of the embedded broker and registry. */
public record Ports(int broker, int controller, int registry) {
    public static final String HOST = "127.0.0.1";

    private static final InetAddress LOOPBACK = InetAddresses.forString(HOST);

    /** Asks the system for any free port. */
    public static final Ports ANY = new Ports(0, 0, 0);

    /** These ports where they are free, and others in place of the rest. */
    public Ports orFree() throws IOException {
        try (ServerSocket forBroker = bind(broker);
                ServerSocket forController = bind(controller);
                ServerSocket forRegistry = bind(registry)) {
            return new Ports(forBroker.getLocalPort(), forController.getLocalPort(), forRegistry.getLocalPort());
        }
    }

    private static ServerSocket bind(int port) throws IOException {
        try {
            return new ServerSocket(port, 1, LOOPBACK);
        } catch (BindException e) {
            return new ServerSocket(0, 1, LOOPBACK);
        }
    }

    public String bootstrap() {
        return HOST + ":" + broker;
    }

    public URI registryAddress() {
        return URI.create("http://" + HOST + ":" + registry);
    }
}
