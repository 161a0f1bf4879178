package org.ravenstream.dashboard.chart;

/** A figure's content, from which the page, the printed figure and the CSV are all made. */
public sealed interface Chart permits Plot, Heatmap {
    String title();

    boolean isEmpty();
}
