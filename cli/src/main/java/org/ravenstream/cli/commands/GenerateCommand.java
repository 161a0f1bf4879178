package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.lab.export.OutputFiles;
import org.ravenstream.lab.plan.DatasetSettings;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.MatrixWriter;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.matrix.Layout;
import org.ravenstream.puzzles.rules.Rule;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "generate",
        description = "Write generated matrices to a file, as int8. Needs no broker.",
        footer = "%nExample: raven generate --per-rule 100 --out rows.npy")
public final class GenerateCommand extends TerminalCommand {
    private static final Map<String, String> KEY_OF_FLAG = Map.of(
            "--per-rule",
            "per-rule",
            "--seed",
            "data.seed",
            "--held-out",
            "held-out",
            "--rules",
            "rules",
            "--objects",
            "data.objects");

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "A .npy, .npz or .safetensors file.")
    Path out = Path.of("");

    @Option(names = "--per-rule", paramLabel = "N", description = "Matrices for each rule. Default: 4000")
    @Nullable
    String perRule;

    @Option(names = "--seed", paramLabel = "S", description = "The generator's seed. Default: 0")
    @Nullable
    String seed;

    @Option(
            names = "--split",
            paramLabel = "SPLIT",
            description = "train, control, test or probe: that split of the dataset, in grid layout."
                    + " Default: all 40 rules, in rows-by-rule layout.")
    @Nullable
    Split split;

    @Option(
            names = "--rules",
            paramLabel = "LIST",
            description = "With --split: ids, ranges, families or attributes. Default: all")
    @Nullable
    String rules;

    @Option(names = "--objects", paramLabel = "many|one", description = "With --split: in a panel. Default: many")
    @Nullable
    String objects;

    @Option(names = "--held-out", paramLabel = "LIST", description = "With --split. Default: 1,16,20,34,37")
    @Nullable
    String heldOut;

    @Option(
            names = "--labels",
            description = "Also write each matrix's rule: as the array rules, or to NAME.rules.npy.")
    boolean labels;

    @Override
    void run(Terminal terminal) throws IOException {
        MatrixSpec spec =
                DatasetSettings.matrices(Settings.resolve(DatasetSettings.OF_MATRICES, assignments(KEY_OF_FLAG)));
        if (split == null && (heldOut != null || rules != null || objects != null)) {
            throw new InvalidInputException("a rows-by-rule file has all 40 rules; use "
                    + (heldOut != null ? "--held-out" : rules != null ? "--rules" : "--objects") + " with --split");
        }
        if (split == null && labels) {
            throw new InvalidInputException(
                    "a rows-by-rule file has its rules on its first axis; use --labels with --split");
        }
        OutputFiles.check("--out", out, MatrixWriter.EXTENSIONS);
        if (perRule != null && (split == Split.TEST || split == Split.PROBE)) {
            terminal.note(
                    "--per-rule sizes the train and control splits; the " + split.label() + " split's size is fixed.");
        }
        Layout layout = split == null ? Layout.ROWS_BY_RULE : Layout.GRID;
        int count = split == null ? Rule.COUNT * spec.perRule() : spec.size(split);
        Split chosen = split;
        if (chosen != null && labels) {
            MatrixWriter.write(
                    out,
                    layout,
                    count,
                    spec.matrices(chosen).iterator(),
                    index -> spec.ruleAt(chosen, index).id());
        } else {
            MatrixWriter.write(out, layout, count, (chosen == null ? spec.byRule() : spec.matrices(chosen)).iterator());
        }
        terminal.note("Wrote " + count + " matrices to " + out + ", " + layout
                + MatrixWriter.rulesBeside(out)
                        .filter(unused -> labels)
                        .map(beside -> ", and their rules to " + beside)
                        .orElse(""));
    }
}
