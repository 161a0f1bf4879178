package org.ravenstream.dashboard.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.figures.Panel;
import org.ravenstream.dashboard.print.Printer;
import org.ravenstream.puzzles.AtomicFile;

/** Writes charts into a folder. */
public final class PlotFiles {
    private PlotFiles() {}

    /** Leaves out the charts that are empty, and returns the others by their files. */
    public static Map<Path, Panel> write(List<Panel> panels, Printer printer, Printer.Format format, Path folder)
            throws IOException {
        Map<Path, Panel> written = new LinkedHashMap<>();
        Set<String> taken = new HashSet<>(Set.of("results", "recipes"));
        for (Panel panel : panels) {
            Chart chart = panel.chart();
            if (chart.isEmpty()) {
                continue;
            }
            // Names that differ only in case or punctuation would share a file.
            String name = panel.fileName();
            for (int copy = 2; !taken.add(name.toLowerCase(Locale.ROOT)); copy++) {
                name = panel.fileName() + "-" + copy;
            }
            Path file = folder.resolve(name + format.extension());
            AtomicFile.write(file, out -> printer.write(chart, format, out));
            written.put(file, panel);
        }
        return written;
    }
}
