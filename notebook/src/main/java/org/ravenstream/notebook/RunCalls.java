package org.ravenstream.notebook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.ravenstream.dashboard.chart.Chart;
import org.ravenstream.dashboard.figures.Catalogue;
import org.ravenstream.dashboard.figures.Panel;
import org.ravenstream.dashboard.figures.Selection;
import org.ravenstream.dashboard.print.Printer;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.RunHandle;
import org.ravenstream.lab.export.CsvExports;
import org.ravenstream.lab.export.RunFiles;
import org.ravenstream.lab.export.RunWeights;
import org.ravenstream.lab.plan.Checkpoints;
import org.ravenstream.lab.plan.ReplayPlan;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.state.ImportedRun;
import org.ravenstream.runs.state.Workers;
import org.ravenstream.runs.view.Evaluation;
import org.ravenstream.runs.view.RunListing;
import org.ravenstream.runs.view.RunStatus;
import org.ravenstream.runs.view.RunView;

/** The calls about one run, which each names. */
record RunCalls(OpenLab open, Call call) {
    private static final int CURVES = 4;
    private static final int CURVE_WIDTH = 440;

    /** How far a wait has come. It is over once nothing more will happen. */
    private record Progress(String summary, boolean over, List<String> problems) {}

    Object perform(String name) throws IOException {
        RunHandle run = find(Set.of("describe", "summary", "curves", "advance").contains(name));
        return switch (name) {
            case "describe" -> RunListing.of(run.view());
            case "summary" -> summary(run.view());
            case "advance" -> advance(run);
            case "metrics" -> CsvExports.metricsForPrograms(run.view(), call.path("out"));
            case "samples" -> files(run).samples(call.path("out"));
            case "completions" -> files(run).completions(call.path("out"));
            case "module" -> module(run);
            case "encode" -> encode(run);
            case "replay" -> replay(run);
            case "curves" -> curves(run.view());
            case "pause", "resume", "delete" -> change(name, run);
            default -> throw new IllegalArgumentException("there is no call '" + name + "'");
        };
    }

    /** What was logged before the call is in the run, unless Python will ask again anyway. */
    private RunHandle find(boolean mayLag) throws IOException {
        Lab lab = open.lab();
        String name = call.text("run");
        if (lab.logs().has(name)) {
            lab.live().catchUp();
            open.follow();
            while (lab.logs().isBehind(name)
                    && !(mayLag && lab.live().state().runs().named(name).isPresent())) {
                lab.live().poll();
                open.follow();
            }
            List<String> problems = lab.logs().failures(name);
            if (!problems.isEmpty() && lab.live().state().runs().named(name).isEmpty()) {
                throw new InvalidInputException(problems.get(0));
            }
        }
        return lab.run(name);
    }

    /** Sees to it that the run is worked on. With {@code jobs}, its training is left as it is. */
    private Progress advance(RunHandle run) throws IOException {
        Lab lab = open.lab();
        lab.live().catchUp();
        boolean jobsOnly =
                run.run() instanceof ImportedRun || call.optional("jobs").isPresent();
        Evaluation evaluation = run.evaluation();
        boolean isScored = open.hasBeenThrough(run.run());
        boolean isOver = jobsOnly ? evaluation.isOver() : run.isSettled();
        if (!isOver || !isScored) {
            open.score(run.run());
        }
        if (!isOver && (evaluation.openJobs() > 0 || (!jobsOnly && run.hasTrainingLeft()))) {
            open.compute(jobsOnly ? Workers.jobsOf(run.run()) : run.run().id());
        }
        RunView view = run.view();
        List<String> problems = new ArrayList<>(open.refusalsOf(run.run()));
        if (lab.logs().of(run.run()).isPresent()) {
            problems.addAll(lab.logs().failures(view.name()));
        }
        if (jobsOnly) {
            evaluation.failure().ifPresent(problems::add);
        } else if (isOver && view.status().state() != RunStatus.State.FINISHED) {
            problems.add(view.describe());
        }
        return new Progress(summary(view), isOver && isScored && !lab.logs().isBehind(view.name()), problems);
    }

    private static String summary(RunView run) {
        return run.describe()
                + RunListing.of(run).figures().entrySet().stream()
                        .filter(figure -> !run.status().detail().contains(figure.getKey()))
                        .map(figure -> String.format(Locale.ROOT, ", %s %.3g", figure.getKey(), figure.getValue()))
                        .collect(joining());
    }

    private RunFiles files(RunHandle run) {
        return new RunFiles(run.results(call.step("step"), call.optional("recipe")));
    }

    private Object module(RunHandle run) throws IOException {
        RunWeights weights = run.weights(call.step("step"), call.optional("which"));
        weights.write(call.path("out"));
        return weights.describe();
    }

    private int encode(RunHandle run) throws IOException {
        List<Matrix> matrices = call.matrices();
        run.weights(Optional.empty(), Optional.empty()).encode(matrices, call.path("out"));
        return matrices.size();
    }

    private int replay(RunHandle run) throws IOException {
        int every = Assignment.read(Setting.integer("every", 1, 1, Integer.MAX_VALUE), call.text("every"), "every");
        Checkpoints checkpoints = new Checkpoints(call.texts("steps"), 0, Checkpoints.LAST, every);
        run.replay(
                ReplayPlan.of(run.run(), call.texts("recipes"), Optional.empty(), call.optional("count"), checkpoints));
        open.compute(Workers.jobsOf(run.run()));
        return run.evaluation().openJobs();
    }

    private List<String> curves(RunView run) throws IOException {
        Selection selection = new Selection(
                List.of(new Selection.Member(run, run.name(), 0)),
                Selection.Progression.STEP,
                false,
                0,
                Selection.LAST_STEP);
        List<String> pictures = new ArrayList<>();
        for (Chart chart : new Catalogue(
                        selection, new ShardFinder(open.lab().workspace().log()))
                .panels(Catalogue.View.LEARNING).stream()
                        .map(Panel::chart)
                        .filter(chart -> !chart.isEmpty())
                        .limit(CURVES)
                        .toList()) {
            ByteArrayOutputStream svg = new ByteArrayOutputStream();
            new Printer(CURVE_WIDTH).write(chart, Printer.Format.SVG, svg);
            pictures.add(svg.toString(UTF_8));
        }
        return pictures;
    }

    private String change(String how, RunHandle run) throws IOException {
        switch (how) {
            case "pause" -> run.pause();
            case "delete" -> run.delete();
            default -> {
                run.resume();
                open.compute(run.run().id());
            }
        }
        return run.state().label();
    }
}
