package org.ravenstream.runs.service;

import java.io.IOException;
import org.ravenstream.eventlog.StopSignal;

/** A long-running role. Services share only the log and the checkpoint store, and never call each other. */
public interface Service {
    /** Works until asked to stop. If it throws, it may be run again, and carries on from what the log says. */
    void run(StopSignal stop) throws IOException;
}
