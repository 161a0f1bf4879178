package org.ravenstream.lab.check;

import java.util.List;
import java.util.Map;
import org.ravenstream.runs.view.Formats;

/** One part of what {@code raven check} reports. */
public interface Section {
    void putInto(Map<String, Object> json);

    /** Adds its shares, by the names of the figures that they match. */
    void putShares(Map<String, Double> shares);

    void print(Page page);

    /** Where a report is shown to people. */
    interface Page {
        void table(List<List<String>> rows);

        void result(String line);
    }

    /** A share, and the counts that it comes from. */
    static List<String> row(String name, long count, long total) {
        return List.of(name, total == 0 ? "-" : Formats.share((double) count / total), count + "/" + total);
    }
}
