package org.ravenstream.cli.commands;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.ravenstream.bench.Measurement;
import org.ravenstream.bench.PuzzleSuite;
import org.ravenstream.bench.Suite;
import org.ravenstream.bench.networks.Race;
import org.ravenstream.bench.networks.SamplingSuite;
import org.ravenstream.bench.networks.TrainingSuite;
import org.ravenstream.bench.pipeline.Launcher;
import org.ravenstream.bench.pipeline.PipelineSuite;
import org.ravenstream.bench.pipeline.StartupSuite;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.DeviceOptions;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.view.Formats;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench",
        description =
                "Measure this machine's speed against the project's targets. It takes minutes, and touches no run.",
        footer = "%nExample: raven bench training sampling --python python3")
public final class BenchCommand extends TerminalCommand {
    private static final int MAX_ROUNDS = 100;

    enum Part {
        PUZZLES,
        TRAINING,
        SAMPLING,
        PIPELINE,
        STARTUP
    }

    @Parameters(paramLabel = "PART", description = "puzzles, training, sampling, pipeline or startup. Default: all.")
    List<Part> parts = new ArrayList<>();

    @Option(
            names = "--python",
            paramLabel = "PROGRAM",
            description = "Race this Python's PyTorch too. Default: that of --pytorch")
    @Nullable
    String python;

    @Option(names = "--compile", description = "Race torch.compile as well, which needs a C++ compiler.")
    boolean compile;

    @Option(names = "--threads", paramLabel = "N", description = "For training and sampling, on both sides. Default: 1")
    int threads = 1;

    @Option(names = "--rounds", paramLabel = "N", description = "Each figure is the median of so many. Default: 5")
    int rounds = 5;

    @Option(names = "--json", description = "Print each figure as a line of JSON.")
    boolean json;

    @Mixin
    DeviceOptions hardware = new DeviceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        checkRange("--threads", threads, Runtime.getRuntime().availableProcessors());
        checkRange("--rounds", rounds, MAX_ROUNDS);
        Optional<String> rival = Optional.ofNullable(python).or(hardware::python);
        if (compile && rival.isEmpty()) {
            throw new InvalidInputException("--compile races PyTorch; give --python too");
        }
        Device device = parts.equals(List.of(Part.PUZZLES)) ? Device.CPU : hardware.openOne(terminal::note);
        Race race = new Race(rival, compile, threads, rounds, device);
        race.checkPython();
        List<List<String>> table = new ArrayList<>(List.of(List.of("work", "figure", "", "target", "", "")));
        for (Part part : parts.isEmpty() ? List.of(Part.values()) : parts) {
            Path scratch = Files.createTempDirectory("raven-bench");
            try {
                suiteOf(part, race).run(scratch, result -> {
                    if (json) {
                        terminal.json(jsonOf(result));
                    } else {
                        terminal.note(result.work() + ": " + Formats.number(result.value()) + " " + result.unit());
                        table.add(rowOf(result));
                    }
                });
            } finally {
                MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        }
        if (!json) {
            terminal.note("");
            terminal.table(table);
        }
    }

    private Suite suiteOf(Part part, Race race) {
        Launcher launcher = launcher(hardware.environmentFor(race.device()));
        return switch (part) {
            case PUZZLES -> new PuzzleSuite(rounds);
            case TRAINING -> new TrainingSuite(race);
            case SAMPLING -> new SamplingSuite(race);
            case PIPELINE -> new PipelineSuite(launcher, PipelineSuite.Sizes.full(rounds));
            case STARTUP -> new StartupSuite(launcher, rounds);
        };
    }

    private static void checkRange(String flag, int value, int largest) {
        if (value < 1 || value > largest) {
            throw new InvalidInputException(flag + ": " + value + " is out of range; give 1 to " + largest);
        }
    }

    private static List<String> rowOf(Measurement result) {
        return List.of(
                result.work(),
                Formats.number(result.value()),
                result.unit(),
                result.target()
                        .map(target -> (target.isCeiling() ? "<= " : ">= ") + Formats.number(target.limit()))
                        .orElse(""),
                result.target()
                        .map(target -> target.isMetBy(result.value()) ? "met" : "MISSED")
                        .orElse(""),
                result.detail());
    }

    private static Map<String, Object> jsonOf(Measurement result) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("work", result.work());
        fields.put("value", result.value());
        fields.put("unit", result.unit());
        result.target().ifPresent(target -> {
            fields.put(target.isCeiling() ? "atMost" : "atLeast", target.limit());
            fields.put("met", target.isMetBy(result.value()));
        });
        fields.put("detail", result.detail());
        return fields;
    }
}
