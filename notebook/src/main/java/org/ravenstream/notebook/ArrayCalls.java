package org.ravenstream.notebook;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOFunction;
import org.ravenstream.lab.check.Check;
import org.ravenstream.lab.check.CopyReport;
import org.ravenstream.lab.plan.DatasetSettings;
import org.ravenstream.models.family.Completion;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.puzzles.drawing.MatrixDrawing;
import org.ravenstream.puzzles.files.AnswerFile;
import org.ravenstream.puzzles.files.Hints;
import org.ravenstream.puzzles.files.MatrixFile;
import org.ravenstream.puzzles.files.MatrixWriter;
import org.ravenstream.puzzles.files.TrainingFile;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Checker;
import org.ravenstream.puzzles.rules.RuleSet;

/** The calls that need no lab. */
final class ArrayCalls {
    private static final int MAX_DRAWN = 1000;

    private ArrayCalls() {}

    static Map<String, Double> score(Call call) throws IOException {
        MatrixSpec dataset = dataset(call);
        Hints hints = call.hints();
        Optional<MatrixFile> samples = open(call, "samples", file -> MatrixFile.open(file, hints));
        Optional<CopyReport> copies = open(
                call,
                "against",
                file -> new CopyReport(TrainingFile.open(file, hints, Optional.empty()), Optional.empty()));
        int particles = Assignment.read(Completion.PARTICLES, call.text("particles"), "particles");
        Optional<AnswerFile> answers =
                open(call, "completions", file -> new AnswerFile(file, hints, dataset, particles));
        Map<String, Double> shares = new LinkedHashMap<>();
        new Check(samples, copies, answers, dataset.heldOut()).run().forEach(section -> section.putShares(shares));
        return shares;
    }

    /** Each matrix's rule goes beside the file. */
    static int generate(Call call) throws IOException {
        MatrixSpec dataset = dataset(call);
        Split split = Assignment.read(
                Setting.choice("split", List.of(Split.TRAIN, Split.CONTROL, Split.TEST, Split.PROBE), Split::label),
                call.text("split"),
                "split");
        MatrixWriter.write(
                call.path("out"),
                Layout.GRID,
                dataset.size(split),
                dataset.matrices(split).iterator(),
                index -> dataset.ruleAt(split, index).id());
        return dataset.size(split);
    }

    /** The first matrices as SVG. */
    static Map<String, Object> draw(Call call) throws IOException {
        MatrixFile matrices = call.matrices();
        int count = Assignment.read(Setting.integer("count", 1, 1, MAX_DRAWN), call.text("count"), "count");
        return Map.of(
                "total",
                matrices.size(),
                "svgs",
                matrices.stream()
                        .limit(count)
                        .map(matrix -> MatrixDrawing.labelled(
                                matrix, Checker.check(matrix).rows(), Optional.empty()))
                        .toList());
    }

    /** By matrix and row, the rules' ids. */
    static List<List<List<Integer>>> rulesOf(List<Matrix> matrices) {
        return matrices.stream()
                .map(matrix ->
                        Checker.check(matrix).rows().stream().map(RuleSet::ids).toList())
                .toList();
    }

    private static MatrixSpec dataset(Call call) {
        return DatasetSettings.matrices(Settings.resolve(DatasetSettings.OF_MATRICES, call.settings()));
    }

    private static <T> Optional<T> open(Call call, String name, IOFunction<Path, T> reader) throws IOException {
        return call.optional(name).isPresent() ? Optional.of(reader.apply(call.path(name))) : Optional.empty();
    }
}
