package org.ravenstream.eventlog.service;

import java.io.IOException;

/** A long-running role. Services share only the log and the checkpoint store, and never call each other. */
public interface Service {
    /** Works until asked to stop. If it throws, it may be run again, and carries on from what the log says. */
    void run(StopSignal stop) throws IOException;
}
