package org.ravenstream.runs.metrics;

import org.ravenstream.puzzles.Domain;

/** One version of an evaluator, and the puzzles whose results it scores. */
public record EvaluatorId(String name, int version, Domain domain) {}
