package org.ravenstream.models.torch;

import org.ravenstream.models.tensor.Device;

/** A card, with the two parts of its compute capability. */
public record Gpu(Device device, String name, int major, int minor) {
    @Override
    public String toString() {
        return device + " (" + name + ", compute capability " + major + "." + minor + ")";
    }
}
