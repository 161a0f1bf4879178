package org.ravenstream.bench.networks;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ravenstream.bench.ExamplePuzzles;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.Completion;
import org.ravenstream.models.family.Draws;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.solvers.Noise;
import org.ravenstream.models.solvers.Points;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.matrix.Matrix;

/** One shard from a solver: some samples, or the answers to some puzzles. */
final class Sampling implements Workload {
    private final TrialModel subject;
    private final Solver solver;
    private final Settings settings;
    private final int particles;
    private final List<Matrix> puzzles;
    private final Session session;

    /** The count is of samples or puzzles. */
    Sampling(TrialModel subject, String solverName, int count, List<String> assignments) {
        this.subject = subject;
        solver = subject.model().solver(Solver.class, solverName);
        settings = Models.preset(subject.name()).resolve(solver.settings(), TrialModel.parse(assignments));
        particles = settings.get(Completion.PARTICLES);
        puzzles = ExamplePuzzles.toComplete(count, particles);
        session = subject.session();
    }

    @Override
    public TrialModel subject() {
        return subject;
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> all =
                new HashMap<>(Map.of("solver", solver.name(), "count", String.valueOf(puzzles.size())));
        settings.values().forEach((key, value) -> all.put("solver." + key, value));
        return all;
    }

    /** The random numbers that our diffusion solvers draw, in their order, so that the peer's results equal ours. */
    @Override
    public Map<String, Array> inputs() {
        int steps = Integer.parseInt(settings.values().getOrDefault("steps", "0"));
        Noise noise = new Noise(draws().randoms(), Matrix.CELLS);
        List<Points> noises = new ArrayList<>();
        List<Double> offsets = new ArrayList<>();
        for (int step = 0; step < steps; step++) {
            noises.add(noise.draw());
            Lists.partition(noise.streams(), particles)
                    .forEach(swarm -> offsets.add(swarm.get(0).nextDouble()));
        }
        int each = puzzles.size() * Matrix.CELLS;
        return Map.of(
                "solver.puzzles", Array.ofCells(puzzles),
                "solver.noise",
                        Array.tabulate(
                                List.of(steps, puzzles.size(), 3, 9, 9),
                                i -> noises.get(i / each).get(i % each / Matrix.CELLS, i % Matrix.CELLS)),
                "solver.offsets", Array.tabulate(List.of(steps, puzzles.size() / particles), offsets::get));
    }

    @Override
    public Array run() {
        Draws draws = draws();
        return Array.ofCells(
                solver instanceof Solver.Completing completing
                        ? completing.complete(draws, puzzles)
                        : ((Solver.Generating) solver).generate(draws));
    }

    private Draws draws() {
        return ExamplePuzzles.draws(session, settings, puzzles.size());
    }

    @Override
    public void close() {
        session.close();
    }
}
