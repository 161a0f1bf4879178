package org.ravenstream.models.torch;

import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.tensor.Precision;

/** Where and how a session computes. */
public record Compute(Device device, int threads, Precision precision) {
    public static Compute onCpu(int threads) {
        return new Compute(Device.CPU, threads, Precision.FP32);
    }

    /** The device is a worker's, and the rest is the run's. */
    public static Compute of(Device device, Settings settings) {
        return new Compute(device, settings.get(TrainingSettings.THREADS), settings.get(TrainingSettings.PRECISION));
    }
}
