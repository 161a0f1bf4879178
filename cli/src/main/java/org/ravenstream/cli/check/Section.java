package org.ravenstream.cli.check;

import java.util.List;
import java.util.Map;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.eventlog.view.Formats;

/** One part of what {@code raven check} reports. */
public interface Section {
    void putInto(Map<String, Object> json);

    void print(Terminal terminal);

    /** A share, and the counts that it comes from. */
    static List<String> row(String name, long count, long total) {
        return List.of(name, total == 0 ? "-" : Formats.share((double) count / total), count + "/" + total);
    }
}
