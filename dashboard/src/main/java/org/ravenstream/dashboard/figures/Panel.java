package org.ravenstream.dashboard.figures;

import com.google.common.base.Ascii;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.ravenstream.dashboard.advice.Advice;
import org.ravenstream.dashboard.chart.Chart;

/**
 * A chart that is made only when it is asked for.
 *
 * @param kind what it shows, such as {@code c3}
 * @param subject which of its kind it is, where there are several
 * @param note how to read it
 * @param whenEmpty how to get something into it
 */
public record Panel(
        String kind, String subject, String title, String note, Advice whenEmpty, Function<String, Chart> fromTitle) {
    /** One that no command would fill. */
    public Panel(
            String kind,
            String subject,
            String title,
            String note,
            String whenEmpty,
            Function<String, Chart> fromTitle) {
        this(kind, subject, title, note, new Advice(whenEmpty), fromTitle);
    }

    /** The only one of its kind. */
    Panel(String kind, String title, String note, String whenEmpty, Function<String, Chart> fromTitle) {
        this(kind, "", title, note, whenEmpty, fromTitle);
    }

    Panel(String kind, String title, String note, Advice whenEmpty, Function<String, Chart> fromTitle) {
        this(kind, "", title, note, whenEmpty, fromTitle);
    }

    public String id() {
        return subject.isEmpty() ? kind : kind + ":" + subject;
    }

    public Chart chart() {
        return fromTitle.apply(title);
    }

    Panel changed(UnaryOperator<Chart> change) {
        return new Panel(kind, subject, title, note, whenEmpty, fromTitle.andThen(change));
    }

    /** For a part of a larger figure, which must not go missing unnoticed. */
    void require(Chart chart) {
        if (chart.isEmpty()) {
            throw new IllegalStateException("there is nothing to plot for " + id() + ". " + whenEmpty);
        }
    }

    /** A name that is safe in any file system, without an extension. */
    public String fileName() {
        String safe = id().replaceAll("[^\\p{L}\\p{N}]+", "-").replaceAll("^-|-$", "");
        return safe.isEmpty() ? "chart" : Ascii.truncate(safe, 60, "");
    }
}
