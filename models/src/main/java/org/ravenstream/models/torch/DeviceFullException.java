package org.ravenstream.models.torch;

import org.ravenstream.models.tensor.Device;

/** libtorch found no memory for a tensor. Only the caller knows which setting would make the work smaller. */
public final class DeviceFullException extends RuntimeException {
    DeviceFullException(Device device, RuntimeException cause) {
        super("out of memory on " + device, cause);
    }
}
