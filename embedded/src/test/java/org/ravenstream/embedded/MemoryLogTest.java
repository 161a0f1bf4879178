package org.ravenstream.embedded;

import org.ravenstream.eventlog.EventLog;
import org.ravenstream.twin.MemoryLog;

class MemoryLogTest extends EventLogContract {
    private final EventLog log = new MemoryLog();

    @Override
    EventLog log() {
        return log;
    }
}
