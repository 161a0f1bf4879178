package org.ravenstream.puzzles;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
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
            return kernelsName();
        }
    }

    /** Hosts whose names do not resolve must still differ. */
    private static String kernelsName() {
        try {
            return Files.readAllLines(Path.of("/proc/sys/kernel/hostname")).get(0);
        } catch (IOException notLinux) {
            return "localhost";
        }
    }
}
