package org.ravenstream.eventlog;

/** One of a topic's ordered sequences of records. The topic's name has the log's prefix. */
public record Partition(String topic, int number) {}
