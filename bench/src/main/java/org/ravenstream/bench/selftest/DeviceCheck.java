package org.ravenstream.bench.selftest;

import java.io.IOException;
import java.util.Map;
import org.apache.commons.io.function.IOSupplier;
import org.ravenstream.eventlog.Reasons;

/** Something to try with one model. */
public record DeviceCheck(String model, String name, IOSupplier<CheckResult> trial) {
    /** A trial that throws has failed, and the others are still worth trying. */
    public CheckResult perform() {
        try {
            return trial.get();
        } catch (IOException | RuntimeException | LinkageError e) {
            return CheckResult.of(false, Reasons.of(e), Map.of());
        }
    }
}
