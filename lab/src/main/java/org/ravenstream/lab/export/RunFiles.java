package org.ravenstream.lab.export;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.ravenstream.exchange.importing.SuppliedSplit;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.files.MatrixWriter;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.runs.view.EventJson;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.Probes;

/** Writes a run's results to files. Each method returns what its file holds, in words. */
public record RunFiles(RunResults run) {
    public String samples(Path file) throws IOException {
        return write(run.drawn(Task.GENERATE), file);
    }

    public String completions(Path file) throws IOException {
        return write(run.drawn(Task.COMPLETE), file);
    }

    public String answers(Path file) throws IOException {
        return CsvExports.answers(run.answers(), file) + " answers";
    }

    public String split(Split split, boolean labels, Path file) throws IOException {
        MatrixSpec dataset = run.dataset();
        List<Matrix> matrices = run.split(split);
        if (!labels) {
            return write(matrices, file);
        }
        MatrixWriter.write(
                file,
                Layout.GRID,
                matrices.size(),
                matrices.iterator(),
                index -> dataset.isGenerated(split)
                        ? dataset.ruleAt(split, index).id()
                        : SuppliedSplit.ruleOf(matrices.get(index)));
        return MatrixWriter.rulesBeside(file)
                        .map(beside -> "rules to " + beside + " and ")
                        .orElse("") + matrices.size() + " matrices";
    }

    private static String write(List<Matrix> matrices, Path file) throws IOException {
        MatrixWriter.write(file, Layout.GRID, matrices.size(), matrices.iterator());
        return matrices.size() + " matrices";
    }

    public String probes(Path file) throws IOException {
        List<Probes> events = run.probes();
        AtomicFile.write(file, out -> out.write(new ObjectMapper().writeValueAsBytes(EventJson.of(events))));
        return events.stream().mapToInt(event -> event.getReadings().size()).sum() + " readings";
    }
}
