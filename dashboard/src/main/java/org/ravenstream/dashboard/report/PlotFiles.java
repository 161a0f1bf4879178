package org.ravenstream.dashboard.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.chart.Sheet;
import org.ravenstream.dashboard.figures.Panel;
import org.ravenstream.dashboard.print.Printer;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.InvalidInputException;

/** Writes charts into a folder. */
public record PlotFiles(Printer printer, Printer.Format format, Path folder) {
    private static final String FIGURE = "figure";

    /** Returns the files. It fails if all charts are empty. */
    public List<String> writeEach(List<Panel> panels) throws IOException {
        List<String> files = write(panels).keySet().stream().map(Path::toString).toList();
        if (files.isEmpty()) {
            throw new IllegalStateException(
                    "there is nothing to plot. " + panels.get(0).whenEmpty());
        }
        return files;
    }

    /** Returns the file of a figure of panels or, for their data, one file for each. */
    public List<String> writeFigure(List<Chart> charts, @Nullable Integer columns) throws IOException {
        Sheet sheet = columns == null ? new Sheet(charts) : new Sheet(charts, columns);
        if (format != Printer.Format.CSV) {
            return List.of(write(FIGURE, sheet).toString());
        }
        List<String> files = new ArrayList<>();
        for (Chart chart : charts) {
            files.add(write(FIGURE + "-" + Sheet.letter(files.size()), new Sheet(List.of(chart)))
                    .toString());
        }
        return files;
    }

    /** Leaves out the charts that are empty, and returns the others by their files. If one has no room, it
     * fails after the rest are written. */
    Map<Path, Panel> write(List<Panel> panels) throws IOException {
        Map<Path, Panel> written = new LinkedHashMap<>();
        Set<String> taken = new HashSet<>(Set.of("results", "recipes"));
        List<String> refused = new ArrayList<>();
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
            try {
                written.put(write(name, new Sheet(List.of(chart))), panel);
            } catch (InvalidInputException noRoom) {
                refused.add(name);
            }
        }
        if (!refused.isEmpty()) {
            throw new InvalidInputException("at this size, the labels and the legend leave no room for "
                    + String.join(", ", refused) + "; give a larger size, fewer runs or shorter labels"
                    + (written.isEmpty() ? "" : ". The other charts are in " + folder));
        }
        return written;
    }

    private Path write(String name, Sheet sheet) throws IOException {
        Path file = folder.resolve(name + format.extension());
        AtomicFile.write(file, out -> printer.write(sheet, format, out));
        return file;
    }
}
