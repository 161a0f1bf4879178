package org.ravenstream.dashboard.chart;

import org.jspecify.annotations.Nullable;

/** The samples behind a point or a cell, at its step. */
public record Target(String run, String recipe, @Nullable Integer rule) {}
