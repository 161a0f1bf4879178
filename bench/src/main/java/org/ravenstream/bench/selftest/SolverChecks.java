package org.ravenstream.bench.selftest;

import static java.util.Map.entry;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.bench.ExamplePuzzles;
import org.ravenstream.bench.networks.TrialModel;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.ChoiceObjective;
import org.ravenstream.models.family.Completion;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Precision;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.pictures.Pictures;

/** Compares what each solver draws on a device with what it draws from the same noise on one thread of the CPU. */
record SolverChecks(TrialModel subject) {
    private static final int DRAWS = 8;
    private static final int PROBE_CLASSES = 2;
    private static final int PROBE_PER_CLASS = 8;

    /** A rounding error can tip one random choice, and with it one whole draw. */
    private static final double AGREEMENT = 1 - 1.0 / DRAWS;

    /** For probabilities and cosines. Cells are whole numbers. */
    private static final double TOLERANCE = 0.01;

    /** For those solvers that have such settings. */
    private static final Map<String, Object> BRIEF = Map.ofEntries(
            entry("steps", 3),
            entry("rtol", 0.1),
            entry("atol", 0.1),
            entry("particles", 2),
            entry("components", 4),
            entry("sizes", PROBE_PER_CLASS),
            entry("pca-per-rule", PROBE_PER_CLASS),
            entry("test-per-rule", PROBE_PER_CLASS),
            entry("map-per-rule", PROBE_PER_CLASS));

    Stream<DeviceCheck> all() {
        return subject.model().solvers().stream()
                .filter(solver -> !solver.equals(Completion.RANDOM))
                .map(solver -> new DeviceCheck(subject.name(), verbFor(solver) + solver.name(), () -> compare(solver)));
    }

    private static String verbFor(Solver solver) {
        return solver instanceof Solver.Generating
                ? "generate by "
                : solver instanceof Solver.Completing ? "complete by " : "";
    }

    private CheckResult compare(Solver solver) {
        List<Float> expected = numbersFrom(solver, subject.onOneCpuThread());
        List<Float> drawn = numbersFrom(solver, subject);
        // Coarser rounding tips too many choices to compare, but its operators must exist.
        numbersFrom(solver, subject.in(Precision.BF16));
        long agreeing = IntStream.range(0, expected.size())
                .filter(i -> Math.abs(drawn.get(i) - expected.get(i)) <= TOLERANCE)
                .count();
        return CheckResult.of(
                agreeing > 0 && agreeing >= AGREEMENT * expected.size(),
                agreeing + " of " + expected.size() + " numbers are the CPU's; it runs in bf16 too",
                Map.of("agreeing", agreeing, "numbers", expected.size()));
    }

    private static List<Float> numbersFrom(Solver solver, TrialModel subject) {
        if (solver instanceof Solver.Answering answering) {
            return probabilities(answering, subject);
        }
        List<Assignment> brief = solver.settings().stream()
                .map(Setting::key)
                .filter(BRIEF::containsKey)
                .map(key -> new Assignment(key, String.valueOf(BRIEF.get(key)), "selftest"))
                .toList();
        // A preset may list several probes, and one will do.
        Preset preset = solver instanceof Solver.Probing ? Preset.DEFAULTS : Models.preset(subject.name());
        Settings settings = preset.resolve(solver.settings(), brief);
        try (Session session = subject.session()) {
            if (solver instanceof Solver.Generating generating) {
                return cells(generating.generate(ExamplePuzzles.draws(session, settings, DRAWS)), 0);
            }
            if (solver instanceof Solver.Completing completing) {
                List<Matrix> puzzles = ExamplePuzzles.toComplete(DRAWS, settings.get(Completion.PARTICLES));
                return cells(
                        completing.complete(ExamplePuzzles.draws(session, settings, puzzles.size()), puzzles),
                        Matrix.CELLS - Matrix.PANEL_CELLS);
            }
            return similarities((Solver.Probing) solver, session, settings);
        }
    }

    private static List<Float> cells(List<Matrix> matrices, int firstCell) {
        return matrices.stream()
                .flatMap(matrix -> IntStream.range(firstCell, Matrix.CELLS).mapToObj(cell -> (float) matrix.cell(cell)))
                .toList();
    }

    private static List<Float> similarities(Solver.Probing probe, Session session, Settings settings) {
        int each = PROBE_CLASSES * PROBE_PER_CLASS;
        List<List<Matrix>> halves = Lists.partition(ExamplePuzzles.matrices(2 * each), each);
        Solver.Probing.Examples examples = new Solver.Probing.Examples(halves.get(0), halves.get(1), PROBE_CLASSES);
        return probe.probe(session, settings, examples, 0, 0).readings().stream()
                .flatMap(reading -> reading.similarity().stream())
                .toList();
    }

    private static List<Float> probabilities(Solver.Answering solver, TrialModel subject) {
        int side = subject.model().objective(ChoiceObjective.class).side();
        Pictures puzzle = ExamplePuzzles.puzzles(side, 1).puzzleAt().apply(0).pictures();
        try (Session session = subject.session()) {
            solver.reconstruct(session, puzzle);
            return solver.answer(session, List.of(puzzle)).get(0).probabilities();
        }
    }
}
