package org.ravenstream.lab.workspace;

import java.nio.file.Path;

/** The program that drives a lab. */
@FunctionalInterface
public interface Caller {
    /** Takes a line that its user may want to read. */
    void note(String line);

    /** Names the file for warnings, once there is a data directory. */
    default void logTo(Path file) {}

    /** How many processes before this one have lost a GPU on the same request. */
    default int lostProcesses() {
        return 0;
    }
}
