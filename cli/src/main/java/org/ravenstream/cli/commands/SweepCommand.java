package org.ravenstream.cli.commands;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.ravenstream.bench.Pace;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.lab.plan.RunPlan;
import org.ravenstream.lab.plan.Sweep;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.runs.view.Formats;
import org.ravenstream.schemas.events.RunRequest;
import org.ravenstream.schemas.events.SampleOrder;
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

    @Override
    void run(Terminal terminal) throws IOException {
        Sweep sweep = Sweep.read(file, options.workspace().importedDatasets());
        if (dryRun) {
            estimate(sweep, terminal);
            return;
        }
        exit = true;
        carryOut(
                terminal,
                lab -> lab.submit(sweep),
                List.of("", "For its tables and plots: raven report " + sweep.name() + " --out report"));
    }

    private void estimate(Sweep sweep, Terminal terminal) throws IOException {
        Device device = options.hardware().open(terminal::note).all().get(0);
        terminal.note("Timing a few steps of each model on " + device + "...");
        Pace pace = new Pace(device);
        List<List<String>> rows =
                new ArrayList<>(List.of(List.of("run", "parameters", "steps", "recipes", "disk", "hours")));
        double total = 0;
        for (RunPlan run : sweep.runs()) {
            RunRequest request = run.request();
            long steps = Collections.max(request.getCheckpointSteps());
            double hours = steps
                    * pace.secondsPerStep(
                            run.request(), run.model(), run.dataset().domain())
                    / SECONDS_PER_HOUR;
            total += hours;
            rows.add(List.of(
                    request.getName(),
                    String.valueOf(request.getParameters()),
                    String.valueOf(steps),
                    String.valueOf(request.getOrders().stream()
                            .map(SampleOrder::getRecipe)
                            .distinct()
                            .count()),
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
