package org.ravenstream.eventlog;

/** Where a record stands in the log. */
public record Place(Partition partition, long offset) {}
