package org.ravenstream.cli.wiring;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntSupplier;
import org.ravenstream.cli.view.FigureStream;
import org.ravenstream.cli.view.Headlines;
import org.ravenstream.cli.view.Reporter;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.exchange.archive.ArchiveFile;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.RunHandle;
import org.ravenstream.lab.plan.ReplayPlan;
import org.ravenstream.lab.services.Devices;
import org.ravenstream.lab.services.Pipeline;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.EvaluatorId;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.view.Coverage;
import org.ravenstream.runs.view.Evaluation;
import org.ravenstream.runs.view.RunView;

/** Has a run's history sampled or scored again. It never starts or stops the run's training. */
public record Replayer(WorkspaceOptions options, Terminal base) {
    /** Adds orders to a run, has all its open jobs done, and says whether that succeeded. */
    public boolean sample(String name, Function<Run, ReplayPlan> planner, DeviceOptions hardware) throws IOException {
        Devices devices = hardware.open(base::note);
        try (LabConsole console = new LabConsole(options, base)) {
            RunHandle run = console.lab().run(name);
            ReplayPlan plan = planner.apply(run.run());
            int open = run.replay(plan).evaluation().openJobs();
            console.terminal()
                    .note(name + ": " + (open == 0 ? "every shard is drawn already" : open + " shards to draw"));
            if (!run.evaluation().isOver()) {
                draw(console, name, List.of(run), devices);
            }
            Evaluation evaluation = run.evaluation();
            if (!evaluation.isOver()
                    || evaluation.failure().isPresent()
                    || run.run().isDeleted()) {
                console.terminal()
                        .note(
                                evaluation
                                                .failure()
                                                .map(reason -> name + ": failed, " + reason + ". ")
                                                .orElse("")
                                        + "Run the same command to carry on, or raven replay with --cancel to give the rest up.");
                return false;
            }
            console.terminal().table(Headlines.table(run.view(), plan.recipes(), plan.steps()));
            return true;
        }
    }

    /** Puts an archive's runs into the log, has their shards scored, and says whether that succeeded. */
    public boolean restore(ArchiveFile archive, String name, DeviceOptions hardware) throws IOException {
        Devices devices = hardware.open(base::note);
        try (LabConsole console = new LabConsole(options, base)) {
            List<RunHandle> runs = console.lab().restoreAll(archive, name, console::isInterrupted);
            draw(console, name, runs, devices);
            runs.forEach(run -> console.terminal().result(run.view().describe()));
            if (runs.stream().anyMatch(run -> !run.evaluation().isOver() || run.hasTrainingLeft())) {
                console.terminal().note("raven resume carries on from there.");
            }
            return runs.stream()
                    .map(RunHandle::evaluation)
                    .allMatch(one -> one.isOver() && one.failure().isEmpty());
        }
    }

    private static void draw(LabConsole console, String name, List<RunHandle> runs, Devices devices)
            throws IOException {
        IntSupplier left =
                () -> runs.stream().mapToInt(run -> run.evaluation().openJobs()).sum();
        int open = left.getAsInt();
        console.lab().awaitJobs(runs, devices, () -> {
            if (open > 0) {
                console.reporter().progress(name, Math.max(0, open - left.getAsInt()), open, "shards");
            }
            return console.mustEnd();
        });
    }

    public void cancel(String name) throws IOException {
        try (Lab lab = options.openLab(base::note)) {
            RunHandle run = lab.run(name);
            base.note(
                    name + ": " + (run.cancelReplays() ? "gave up its unfinished replays" : "no replay is unfinished"));
            base.result(run.view().describe());
        }
    }

    /** Runs one evaluator until it has been through a run's stored samples, and says whether that succeeded. */
    public boolean rescore(String name, String evaluator) throws IOException {
        EvaluatorId id = Pipeline.evaluatorNamed(evaluator);
        try (LabConsole console = new LabConsole(options, base)) {
            RunHandle run = console.lab().run(name);
            Coverage coverage = run.rescore(id, () -> {
                Coverage now = run.coverage(id);
                console.reporter().progress(name, now.drawn() - now.lag(), now.drawn(), "shards scored");
                return console.isInterrupted();
            });
            RunView view = run.view();
            FigureStream figures = new FigureStream(new Reporter(console.terminal(), true), false, false);
            view.cards().all().stream()
                    .filter(card -> card.header().getEvaluator().equals(evaluator)
                            && card.header().getVersion() == id.version()
                            && card.header().getMean() == null)
                    .forEach(card -> figures.show(view, card));
            figures.showFindings(view, evaluator.equals(BuiltIn.DYNAMICS) ? Long.MAX_VALUE : -1);

            if (coverage.refused() > 0) {
                console.terminal()
                        .note(evaluator + " refused " + coverage.refused()
                                + " shards; see raven dead-letters, mend it, and raise its version.");
            }
            return coverage.lag() == 0 && coverage.refused() == 0;
        }
    }
}
