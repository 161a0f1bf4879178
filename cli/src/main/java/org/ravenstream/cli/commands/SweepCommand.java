package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.ravenstream.bench.Pace;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.lab.plan.RunPlan;
import org.ravenstream.lab.plan.Sweep;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.schemas.events.RunRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sweep",
        description = "Carry out a grid of runs, and exit. Run it again to continue.",
        footer = "%nExample: raven sweep sweeps/laptop.yaml --dry-run")
public final class SweepCommand extends TrainingCommand {
    private static final double SECONDS_PER_HOUR = 3600;

    @Parameters(paramLabel = "FILE.yaml", description = "See docs/sweeps.md.")
    Path file = Path.of("");

    @Option(names = "--dry-run", description = "Only list the runs, their disk, and their hours on this machine.")
    boolean dryRun;

    @Option(names = "--index", paramLabel = "N", description = "Only run N, from 0, in a --data of its own.")
    @Nullable
    Integer index;

    @Override
    void run(Terminal terminal) throws IOException {
        Sweep whole = Sweep.read(file, options.workspace().importedDatasets());
        Sweep sweep = index == null ? whole : whole.only(index);
        if (dryRun) {
            estimate(sweep, whole.runNames(), terminal);
            terminal.result(whole.asJobArray());
            return;
        }
        if (index != null) {
            options.workspace().connection().dedicateTo(sweep.runNames().get(0), whole.runNames());
            options.unattended = true;
        }
        exit = true;
        String next = index == null ? "raven report " + sweep.name() + " --out report" : "raven merge, then report";
        carryOut(terminal, lab -> lab.submit(sweep), List.of("", "For its tables and plots: " + next));
    }

    private void estimate(Sweep sweep, List<String> names, Terminal terminal) throws IOException {
        Device device = options.hardware().open(terminal::note).all().get(0);
        terminal.note("Timing a few steps of each model on " + device + "...");
        Pace pace = new Pace(device);
        List<List<String>> rows =
                new ArrayList<>(List.of(List.of("index", "run", "parameters", "steps", "recipes", "disk", "hours")));
        double total = 0;
        for (RunPlan run : sweep.runs()) {
            RunRequest request = run.request();
            long steps = Collections.max(request.getCheckpointSteps());
            double hours = steps
                    * pace.secondsPerStep(request, run.model(), run.dataset().domain())
                    / SECONDS_PER_HOUR;
            total += hours;
            rows.add(List.of(
                    String.valueOf(names.indexOf(request.getName())),
                    request.getName(),
                    String.valueOf(request.getParameters()),
                    String.valueOf(steps),
                    String.valueOf(run.recipeCount()),
                    Formats.bytes(run.diskBytes()),
                    hours(hours)));
        }
        terminal.table(rows);
        terminal.result(sweep.runs().size() + " runs on " + sweep.datasets() + " datasets: at most "
                + Formats.bytes(sweep.diskBytes()) + " of disk, and roughly " + hours(total)
                + " hours for one trainer. Sampling runs beside it, and is not counted.");
    }

    private static String hours(double hours) {
        return String.format(Locale.ROOT, hours < 100 ? "%.2f" : "%.0f", hours);
    }
}
