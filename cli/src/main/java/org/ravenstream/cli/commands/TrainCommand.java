package org.ravenstream.cli.commands;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.plan.ConfigFile;
import org.ravenstream.cli.plan.RecipeFlag;
import org.ravenstream.cli.plan.RunPlan;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.DeviceOptions;
import org.ravenstream.cli.wiring.Driver;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.models.Models;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.puzzles.InvalidInputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "train",
        description = "Train a model and evaluate its checkpoints. The same command resumes the run.",
        footer = "%nExample: raven train --name scarce --model set-model --per-rule 400 --set width=96 --exit")
public final class TrainCommand extends TerminalCommand {
    private static final Map<String, String> KEY_OF_FLAG = Map.of(
            "--steps",
            "steps",
            "--per-rule",
            "per-rule",
            "--held-out",
            "held-out",
            "--seed",
            "seed",
            "--threads",
            "threads",
            "--precision",
            "precision");

    @Option(names = "--name", required = true, paramLabel = "RUN", description = "The run's name.")
    String name = "";

    @Option(
            names = "--model",
            required = true,
            paramLabel = "MODEL",
            completionCandidates = ModelNames.class,
            description = "One of ${COMPLETION-CANDIDATES}.")
    String model = "";

    @Option(names = "--steps", paramLabel = "N", description = "Training steps. Default: the model's.")
    @Nullable
    String steps;

    @Option(names = "--per-rule", paramLabel = "N", description = "Training matrices for each rule. Default: 4000")
    @Nullable
    String perRule;

    @Option(names = "--held-out", paramLabel = "LIST", description = "Rule ids, or none. Default: 1,16,20,34,37")
    @Nullable
    String heldOut;

    @Option(names = "--seed", paramLabel = "S", description = "Seeds the weights and batches. Default: 0")
    @Nullable
    String seed;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "For the trainer, and again for the sampler. Default: 1")
    @Nullable
    String threads;

    @Option(names = "--precision", paramLabel = "P", description = "fp32, tf32 or bf16. Default: the model's.")
    @Nullable
    String precision;

    @Option(
            names = "--recipe",
            paramLabel = "SOLVER[:KEY=VALUE,...]",
            description = "One more way to sample, complete or probe; see raven models.")
    List<String> recipes = new ArrayList<>();

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Any setting; see docs/settings.md.")
    Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--config", paramLabel = "FILE", description = "Settings in YAML. Flags override them.")
    @Nullable
    Path config;

    @Option(names = "--exit", description = "Stop once the run is evaluated.")
    boolean exit;

    @Option(
            names = "--detach",
            description = "Leave the run to the workers of raven serve or raven up, and exit at once.")
    boolean detach;

    @Mixin
    DeviceOptions hardware = new DeviceOptions();

    @Mixin
    WorkspaceOptions workspace = new WorkspaceOptions();

    @Override
    int run(Terminal terminal) throws IOException {
        List<Assignment> given = new ArrayList<>(config == null ? List.of() : ConfigFile.read(config));
        settings.forEach((key, value) -> given.add(new Assignment(key, value, "--set " + key)));
        given.addAll(assignments(KEY_OF_FLAG));
        given.addAll(RecipeFlag.parse(recipes));
        RunPlan plan = RunPlan.of(name, model.toLowerCase(Locale.ROOT), given);
        Driver driver = new Driver(workspace, terminal);
        if (!detach) {
            return driver.carryOut(List.of(plan), hardware.open(terminal::note), exit, List.of());
        }
        if (requireNonNull(spec).commandLine().getParseResult().hasMatchedOption("--device")) {
            throw new InvalidInputException(
                    "--device: a detached run computes where its workers do; give --device to raven serve or raven up");
        }
        return driver.handOver(plan);
    }

    static final class ModelNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Models.names().iterator();
        }
    }
}
