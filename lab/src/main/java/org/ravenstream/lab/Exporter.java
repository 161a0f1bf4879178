package org.ravenstream.lab;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.exchange.tensorboard.TensorBoardExport;
import org.ravenstream.lab.export.CsvExports;
import org.ravenstream.lab.export.ExportKind;
import org.ravenstream.lab.export.ExportRequest;
import org.ravenstream.lab.export.FileLabels;
import org.ravenstream.lab.export.RunFiles;
import org.ravenstream.lab.plan.Checkpoints;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.view.RunStatus;

/** Writes the files that a request asks for, of one run or of many. */
record Exporter(Lab lab, ExportRequest request) {
    /** A sweep's paths name its runs even while it has only one, so that they stay the same as it grows. */
    void export(List<String> names) throws IOException {
        List<RunGroup> groups = names.stream().map(lab::group).toList();
        List<RunHandle> runs = groups.stream()
                .flatMap(group -> group.runs().stream())
                .distinct()
                .toList();
        if (runs.size() > 1 || groups.get(0).isSweep()) {
            exportEach(runs);
            return;
        }
        for (Map.Entry<ExportKind, Path> wanted : request.paths().entrySet()) {
            write(wanted.getKey(), runs, wanted.getValue());
        }
    }

    /** One run's lack holds up no other, so that a study can be looked at when half done. It fails at the end. */
    private void exportEach(List<RunHandle> runs) throws IOException {
        runs.stream()
                .filter(run -> run.state() != RunStatus.State.FINISHED)
                .forEach(run -> lab.caller().note("Not finished: " + run.view().describe()));
        List<String> names = runs.stream().map(run -> run.run().name()).toList();
        List<Exception> failures = new ArrayList<>();
        int asked = 0;
        for (Map.Entry<ExportKind, Path> wanted : request.paths().entrySet()) {
            ExportKind kind = wanted.getKey();
            if (kind == ExportKind.METRICS) {
                asked++;
                write(kind, runs, wanted.getValue());
                continue;
            }
            for (RunHandle run : runs) {
                asked++;
                Path path = kind.pathOfOne(
                        wanted.getValue(), FileLabels.of(run.run().name(), names));
                try {
                    write(kind, List.of(run), path);
                } catch (InvalidInputException | IllegalStateException | IOException lack) {
                    lab.caller().note("Did not write " + path + ": " + Reasons.of(lack));
                    failures.add(lack);
                }
            }
        }
        if (!failures.isEmpty()) {
            String summary = failures.size() + " of " + asked + " exports were not written, for the reasons above";
            throw failures.size() == asked && failures.stream().allMatch(InvalidInputException.class::isInstance)
                    ? new InvalidInputException(summary)
                    : new IllegalStateException(summary, failures.get(0));
        }
    }

    /** Only the table of metrics holds more than one run. */
    private void write(ExportKind kind, List<RunHandle> runs, Path path) throws IOException {
        RunHandle run = runs.get(0);
        RunFiles files =
                new RunFiles(run.results(request.step().filter(step -> step != Checkpoints.LAST), request.recipe()));
        String content = switch (kind) {
            case SAMPLES -> files.samples(path);
            case COMPLETIONS -> files.completions(path);
            case PROBES -> files.probes(path);
            case ANSWERS -> files.answers(path);
            case WEIGHTS -> run.weights(request.step(), request.which()).write(path);
            case TRAIN -> files.split(Split.TRAIN, request.labels(), path);
            case CONTROL -> files.split(Split.CONTROL, request.labels(), path);
            case TEST -> files.split(Split.TEST, request.labels(), path);
            case TENSORBOARD -> TensorBoardExport.write(run.view(), path);
            case METRICS ->
                CsvExports.metrics(runs.stream().map(RunHandle::view).toList(), path) + " figures";
        };
        lab.caller().note("Wrote " + content + " to " + path);
    }
}
