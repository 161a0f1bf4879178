package org.ravenstream.eventlog;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A record as the log has it.
 *
 * @param time when the log took it
 * @param value null in a tombstone
 */
@SuppressWarnings("ArrayRecordComponent") // Records are never compared, and a copy of each would slow reading.
public record LogRecord(Place place, Instant time, @Nullable String key, byte @Nullable [] value) {}
