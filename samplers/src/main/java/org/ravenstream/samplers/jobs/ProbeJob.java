package org.ravenstream.samplers.jobs;

import java.util.List;
import java.util.Optional;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.schemas.events.ProbeFit;
import org.ravenstream.schemas.events.ProbeReading;
import org.ravenstream.schemas.events.Probes;
import org.ravenstream.schemas.events.Recipe;

/** Fits classifiers of the rules to a network's activations. */
final class ProbeJob implements JobKind {

    @Override
    public List<Solver.Probing> solvers(Model model) {
        return model.solvers(Solver.Probing.class);
    }

    @Override
    public Optional<Counts> counts() {
        return Optional.empty();
    }

    @Override
    public int shardSize(int matrices, Settings ofSolver) {
        return 1;
    }

    @Override
    public double bytesPerItem(Recipe recipe) {
        return 2_000_000;
    }

    @Override
    public List<Setting<?>> sampleSettings() {
        return List.of(EvaluationSettings.WEIGHTS, EvaluationSettings.SAMPLE_SEED);
    }

    @Override
    public void check(DatasetSpec dataset) {
        if (dataset instanceof MatrixSpec matrices) {
            matrices.checkCanBeProbed();
        }
    }

    @Override
    public String cureForMemory(Recipe recipe) {
        return "give the probe fewer layers, or lower its pca-per-rule or sizes";
    }

    /** A rule-conditional model is told one rule for all matrices, or the probe would only read the label back. */
    @Override
    public Probes perform(ShardInputs shard) {
        Solver.Probing.Findings findings = shard.solver(Solver.Probing.class)
                .probe(
                        shard.session(),
                        shard.settings(),
                        Solver.Probing.Examples.of(shard.matrices(), Rule.COUNT),
                        shard.label(Split.TRAIN, 0),
                        shard.recipe().getSeed());
        return new Probes(
                shard.header(),
                findings.time().orElse(null),
                findings.testPerClass(),
                findings.readings().stream().map(ProbeJob::toEvent).toList());
    }

    private static ProbeReading toEvent(Solver.Probing.Reading reading) {
        return new ProbeReading(
                reading.layer(),
                reading.reduction(),
                reading.fits().stream()
                        .map(fit -> new ProbeFit(fit.perClass(), fit.correct()))
                        .toList(),
                reading.similarity(),
                reading.map());
    }
}
