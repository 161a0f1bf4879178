package org.ravenstream.cli.commands;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.ravenstream.bench.Rounds;
import org.ravenstream.bench.selftest.CheckResult;
import org.ravenstream.bench.selftest.DeviceCheck;
import org.ravenstream.bench.selftest.Selftest;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.DeviceOptions;
import org.ravenstream.models.Models;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.torch.Libtorch;
import org.ravenstream.runs.view.Formats;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "selftest",
        description = "Check that a device computes what the CPU does, and time it. It touches no run.",
        footer = "%nExample: raven selftest --pytorch python3 --device cuda")
public final class SelftestCommand extends TerminalCommand {
    enum Part {
        MODELS,
        KAFKA,
        SPEED
    }

    @Parameters(paramLabel = "PART", description = "models, kafka or speed. Default: all.")
    List<Part> parts = new ArrayList<>();

    @Option(
            names = "--model",
            paramLabel = "MODEL",
            split = ",",
            description = "Check these presets. Default: one of each kind of network")
    List<String> models = new ArrayList<>();

    @Option(names = "--json", description = "Print each check as a line of JSON.")
    boolean json;

    @Mixin
    DeviceOptions hardware = new DeviceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        long start = System.nanoTime();
        models.forEach(Models::preset);
        Device device = hardware.openOne(terminal::note);
        terminal.note("Checking " + device + " with libtorch " + Libtorch.version() + ". It takes a few minutes.");
        List<CheckResult.Status> statuses = new ArrayList<>();
        Path scratch = Files.createTempDirectory("raven-selftest");
        try {
            (parts.isEmpty() ? Stream.of(Part.values()) : parts.stream().distinct())
                    .flatMap(part -> checksOf(part, new Selftest(device), scratch))
                    .forEach(check -> statuses.add(perform(check, device, terminal)));
        } finally {
            MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        int failed = Collections.frequency(statuses, CheckResult.Status.FAILED);
        terminal.note(Collections.frequency(statuses, CheckResult.Status.OK) + " of " + statuses.size()
                + " checks passed and " + failed + " failed, in " + Formats.duration(Rounds.secondsSince(start)));
        failUnless(failed == 0);
    }

    private Stream<DeviceCheck> checksOf(Part part, Selftest selftest, Path scratch) {
        return switch (part) {
            case MODELS -> selftest.ofModels(models.isEmpty() ? Selftest.smallestOfEachKind() : models);
            case KAFKA -> Stream.of(selftest.ofKafka(launcher(hardware.environmentFor(selftest.device())), scratch));
            case SPEED ->
                selftest.ofSpeed(models.isEmpty() ? selftest.worthTiming() : models, hardware.python(), scratch);
        };
    }

    private CheckResult.Status perform(DeviceCheck check, Device device, Terminal terminal) {
        CheckResult result = check.perform();
        String status = result.status().name().toLowerCase(Locale.ROOT);
        if (json) {
            Map<String, Object> fields = new LinkedHashMap<>();
            fields.put("model", check.model());
            fields.put("check", check.name());
            fields.put("status", status);
            fields.put("detail", result.detail());
            fields.put("device", device.name());
            fields.put("libtorch", Libtorch.version());
            fields.putAll(result.figures());
            terminal.json(fields);
        } else {
            terminal.result(String.format(
                    Locale.ROOT,
                    "%-7s %-12s %-27s %s",
                    result.status() == CheckResult.Status.FAILED ? result.status() : status,
                    check.model(),
                    check.name(),
                    result.detail()));
        }
        return result.status();
    }
}
