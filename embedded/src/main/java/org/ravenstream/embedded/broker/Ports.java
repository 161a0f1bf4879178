package org.ravenstream.embedded.broker;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.concurrent.ThreadLocalRandom;

/** The loopback ports of the embedded broker and registry. */
public record Ports(int broker, int controller, int registry) {
    public static final String HOST = "127.0.0.1";

    private static final InetAddress LOOPBACK = InetAddresses.forString(HOST);

    private static final int MAX_TRIES = 100;

    /** Asks for any free ports. */
    public static final Ports ANY = new Ports(0, 0, 0);

    /** These ports where they are free, and others in place of the rest. */
    public Ports orFree() throws IOException {
        try (ServerSocket forBroker = bind(broker);
                ServerSocket forController = bind(controller);
                ServerSocket forRegistry = bind(registry)) {
            return new Ports(forBroker.getLocalPort(), forController.getLocalPort(), forRegistry.getLocalPort());
        }
    }

    private static ServerSocket bind(int wanted) throws IOException {
        int port = wanted == 0 ? anyUnassigned() : wanted;
        for (int tries = 1; ; tries++, port = anyUnassigned()) {
            try {
                return new ServerSocket(port, 1, LOOPBACK);
            } catch (BindException taken) {
                if (tries == MAX_TRIES) {
                    throw taken;
                }
            }
        }
    }

    /** Below the ports that systems give to outgoing connections, one of which could take ours before we listen on it. */
    public static int anyUnassigned() {
        return ThreadLocalRandom.current().nextInt(10_000, 32_768);
    }

    public String bootstrap() {
        return HOST + ":" + broker;
    }

    public URI registryAddress() {
        return URI.create("http://" + HOST + ":" + registry);
    }
}
