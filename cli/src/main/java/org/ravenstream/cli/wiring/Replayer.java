package org.ravenstream.cli.wiring;

import com.google.common.collect.Sets;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.ravenstream.cli.view.FigureStream;
import org.ravenstream.cli.view.Headlines;
import org.ravenstream.cli.view.Reporter;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.exchange.archive.Archive;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.RunHandle;
import org.ravenstream.lab.plan.ReplayPlan;
import org.ravenstream.lab.services.Devices;
import org.ravenstream.lab.services.Pipeline;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.EvaluatorId;
import org.ravenstream.runs.service.Presence;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.Workers;
import org.ravenstream.runs.view.Coverage;
import org.ravenstream.runs.view.Evaluation;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.runs.view.RunView;
import picocli.CommandLine;

/** Has a run's history sampled or scored again. It never starts or stops the run's training. */
public record Replayer(WorkspaceOptions options, Terminal base) {
    /** Adds orders to a run, has all its open jobs done, and returns the exit code. */
    public int sample(String name, Function<Run, ReplayPlan> planner, DeviceOptions hardware) throws IOException {
        Devices devices = hardware.open(base::note);
        try (Sitting sitting = new Sitting(options, base)) {
            LiveLog live = sitting.live();
            Run run = live.named(name);
            ReplayPlan plan = planner.apply(run);
            sitting.lab().run(name).replay(plan);
            int open = live.evaluation(run).openJobs();
            sitting.terminal()
                    .note(name + ": " + (open == 0 ? "every shard is drawn already" : open + " shards to draw"));
            if (!live.evaluation(run).isOver()) {
                draw(sitting, run, open, devices);
            }
            Evaluation evaluation = live.evaluation(run);
            if (!evaluation.isOver() || evaluation.failure().isPresent() || run.isDeleted()) {
                sitting.terminal()
                        .note(
                                evaluation
                                                .failure()
                                                .map(reason -> name + ": failed, " + reason + ". ")
                                                .orElse("")
                                        + "Run the same command to carry on, or raven replay with --cancel to give the rest up.");
                return CommandLine.ExitCode.SOFTWARE;
            }
            sitting.terminal().table(Headlines.table(live.view(run), plan.recipes(), plan.steps()));
            return CommandLine.ExitCode.OK;
        }
    }

    /** Puts an archive's run into the log, has its shards scored, and returns the exit code. */
    public int restore(Archive archive, String name, DeviceOptions hardware) throws IOException {
        Devices devices = hardware.open(base::note);
        try (Sitting sitting = new Sitting(options, base)) {
            LiveLog live = sitting.live();
            Run run = sitting.lab().restore(archive, name).run();
            draw(sitting, run, live.evaluation(run).openJobs(), devices);
            sitting.terminal().result(live.view(run).describe());
            Evaluation evaluation = live.evaluation(run);
            if (!evaluation.isOver() || !run.isTrained()) {
                sitting.terminal().note("raven resume carries on from there.");
            }
            return evaluation.isOver() && evaluation.failure().isEmpty()
                    ? CommandLine.ExitCode.OK
                    : CommandLine.ExitCode.SOFTWARE;
        }
    }

    private static void draw(Sitting sitting, Run run, int open, Devices devices) throws IOException {
        try (Presence command = sitting.want(List.of(Workers.jobsOf(run)), devices);
                Pipeline pipeline =
                        sitting.lab().serve(Sets.difference(Pipeline.ALL_ROLES, Set.of(Role.TRAINER)), devices)) {
            Evaluation evaluation;
            do {
                sitting.live().poll();
                evaluation = sitting.live().evaluation(run);
                if (open > 0) {
                    sitting.reporter().progress(run.name(), Math.max(0, open - evaluation.openJobs()), open, "shards");
                }
            } while (!evaluation.isOver() && !sitting.mustEnd() && !run.isDeleted());
            sitting.awaitStragglers(List.of(run));
        }
        sitting.live().catchUp();
    }

    public void cancel(String name) throws IOException {
        try (Lab lab = options.openLab(base::note)) {
            RunHandle run = lab.run(name);
            base.note(
                    name + ": " + (run.cancelReplays() ? "gave up its unfinished replays" : "no replay is unfinished"));
            base.result(run.view().describe());
        }
    }

    /** Runs one evaluator until it has been through a run's stored samples, and returns the exit code. */
    public int rescore(String name, String evaluator) throws IOException {
        EvaluatorId id = Pipeline.evaluatorNamed(evaluator);
        try (Sitting sitting = new Sitting(options, base)) {
            LiveLog live = sitting.live();
            Run run = live.named(name);
            if (live.coverage(run, id).lag() > 0) {
                try (Pipeline pipeline = Pipeline.ofEvaluators(sitting.lab().workspace(), Set.of(evaluator))) {
                    Coverage coverage;
                    do {
                        live.poll();
                        coverage = live.coverage(run, id);
                        sitting.reporter()
                                .progress(name, coverage.drawn() - coverage.lag(), coverage.drawn(), "shards scored");
                    } while (coverage.lag() > 0 && !sitting.isInterrupted() && !run.isDeleted());
                }
            }
            RunView view = live.view(run);
            FigureStream figures = new FigureStream(new Reporter(sitting.terminal(), true), false, false);
            view.cards().all().stream()
                    .filter(card -> card.header().getEvaluator().equals(evaluator)
                            && card.header().getVersion() == id.version()
                            && card.header().getMean() == null)
                    .forEach(card -> figures.show(view, card));
            figures.showFindings(view, evaluator.equals(BuiltIn.DYNAMICS) ? Long.MAX_VALUE : -1);
            Coverage coverage = live.coverage(run, id);
            if (coverage.refused() > 0) {
                sitting.terminal()
                        .note(evaluator + " refused " + coverage.refused()
                                + " shards; see raven dead-letters, mend it, and raise its version.");
            }
            return coverage.lag() == 0 && coverage.refused() == 0
                    ? CommandLine.ExitCode.OK
                    : CommandLine.ExitCode.SOFTWARE;
        }
    }
}
