package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ravenstream.lab.plan.ConfigFile;
import org.ravenstream.models.settings.Assignment;
import picocli.CommandLine.Option;

/** The options that give a run's settings. */
final class SettingOptions {
    @Option(
            names = "--steps",
            paramLabel = "N",
            order = 10,
            description = "The step at which training ends. Default: the model's.")
    @Nullable
    String steps;

    @Option(
            names = "--per-rule",
            paramLabel = "N",
            order = 11,
            description = "Training matrices for each rule. Default: 4000")
    @Nullable
    String perRule;

    @Option(
            names = "--rules",
            paramLabel = "LIST",
            order = 12,
            description = "The dataset's rules: ids, ranges, families or attributes. Default: all")
    @Nullable
    String rules;

    @Option(
            names = "--held-out",
            paramLabel = "LIST",
            order = 12,
            description = "Those of them that are not trained, or none. Default: 1,16,20,34,37")
    @Nullable
    String heldOut;

    @Option(
            names = "--dataset",
            paramLabel = "NAME",
            order = 12,
            description = "Imported puzzles, for ARII and SRAN. Default: generated")
    @Nullable
    String dataset;

    @Option(names = "--seed", paramLabel = "S", order = 13, description = "Seeds the weights and batches. Default: 0")
    @Nullable
    String seed;

    @Option(
            names = "--threads",
            paramLabel = "N",
            order = 14,
            description = "For the trainer, and again for the sampler. Default: 1")
    @Nullable
    String threads;

    @Option(
            names = "--precision",
            paramLabel = "P",
            order = 15,
            description = "fp32, tf32 or bf16. Default: the model's.")
    @Nullable
    String precision;

    @Option(
            names = "--recipe",
            paramLabel = "SOLVER[:KEY=VALUE,...]",
            order = 16,
            description = "One more way to sample, complete, probe or answer; see raven models.")
    List<String> recipes = new ArrayList<>();

    @Option(names = "--set", paramLabel = "KEY=VALUE", order = 17, description = "Any setting; see docs/settings.md.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--config", paramLabel = "FILE", order = 18, description = "Settings in YAML. Flags override them.")
    @Nullable
    Path config;

    List<Assignment> assignments() throws IOException {
        List<Assignment> given = new ArrayList<>(config == null ? List.of() : ConfigFile.read(config));
        settings.forEach((key, value) -> given.add(new Assignment(key, value, "--set " + key)));
        addFlag(given, "dataset", dataset);
        addFlag(given, "rules", rules);
        addFlag(given, "held-out", heldOut);
        addFlag(given, "per-rule", perRule);
        addFlag(given, "precision", precision);
        addFlag(given, "seed", seed);
        addFlag(given, "steps", steps);
        addFlag(given, "threads", threads);

        return given;
    }

    private static void addFlag(List<Assignment> given, String key, @Nullable String value) {
        if (value != null) {
            given.add(new Assignment(key, value, "--" + key));
        }
    }
}
