package org.ravenstream.dashboard.chart;

import java.util.Map;

/**
 * The samples or answers behind a point or a cell, at its step.
 *
 * @param route {@code samples} or {@code answers}
 * @param run the run's name
 * @param filters that route's parameters
 */
public record Target(String route, String run, String recipe, Map<String, String> filters) {}
