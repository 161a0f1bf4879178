package org.ravenstream.dashboard.chart;

import org.jspecify.annotations.Nullable;

/** The samples behind a point or a cell, at its step: a run's recipe, and filters for them. */
public record Target(
        String run,
        String recipe,
        @Nullable Integer rule,
        @Nullable String verdict,
        @Nullable String copy) {}
