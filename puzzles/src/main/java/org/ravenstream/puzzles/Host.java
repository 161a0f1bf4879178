package org.ravenstream.puzzles;

import com.google.common.base.Suppliers;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.function.Supplier;

/** This machine. */
public final class Host {
    private static final Supplier<String> NAME = Suppliers.memoize(Host::lookUp);

    private Host() {}

    public static String name() {
        return NAME.get();
    }

    private static String lookUp() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "localhost";
        }
    }
}
