package org.ravenstream.lab.workspace;

import java.nio.file.Path;
import java.time.Duration;

/** The program that drives a lab. */
@FunctionalInterface
public interface Caller {
    Duration USUAL_IDLE_LIMIT = Duration.ofSeconds(60);

    /** Takes a line that its user may want to read. */
    void note(String line);

    /** Names the file for warnings, once there is a data directory. */
    default void logTo(Path file) {}

    /** How long a broker that this program starts stays up for the next, once none uses it. */
    default Duration brokerIdleLimit() {
        return USUAL_IDLE_LIMIT;
    }

    /** How many processes before this one have lost a GPU on the same request. */
    default int lostProcesses() {
        return 0;
    }
}
