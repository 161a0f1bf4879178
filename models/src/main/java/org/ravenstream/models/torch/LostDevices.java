package org.ravenstream.models.torch;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.ravenstream.models.tensor.Device;

/**
 * The GPUs that this process can no longer use. After some CUDA errors, such as an illegal address, every later call
 * fails too, and only a new process can compute there again.
 */
public final class LostDevices {
    private static final Set<Device> LOST = ConcurrentHashMap.newKeySet();

    private LostDevices() {}

    public static boolean contain(Device device) {
        return LOST.contains(device);
    }

    public static boolean exist() {
        return !LOST.isEmpty();
    }

    /** Says whether this is the first report of that device. */
    static boolean add(Device device) {
        return LOST.add(device);
    }
}
