package org.ravenstream.models.dit;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Optional;
import org.ravenstream.models.diffusion.Completers;
import org.ravenstream.models.diffusion.Generators;
import org.ravenstream.models.diffusion.GridRepresentation;
import org.ravenstream.models.diffusion.NetworkDenoiser;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.Objective;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.layers.Condition;
import org.ravenstream.models.optimisers.Optimisers;
import org.ravenstream.models.probe.Layers;
import org.ravenstream.models.probe.Probe;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.puzzles.InvalidInputException;

/** What DiT and SiT share: one network, in the same sizes. */
final class Transformers {
    static final Setting<Integer> WIDTH = Setting.integer("width", 384, 4, 2048);
    static final Setting<Integer> DEPTH = Setting.integer("depth", 12, 1, 48);
    static final Setting<Integer> HEADS = Setting.integer("heads", 6, 1, 64);
    static final Setting<Integer> PATCH = Setting.choice("patch", List.of(1, 3), String::valueOf);

    static final Preset SMALL = Preset.PUBLISHED.with(TrainingSettings.PRECISION, "tf32");
    static final Preset BASE = SMALL.with(WIDTH, 768).with(HEADS, 12);
    static final Preset TINY = Preset.TINY
            .with(Generators.QUICK)
            .with(Completers.QUICK)
            .with(Probe.QUICK)
            .with(WIDTH, 32)
            .with(DEPTH, 4)
            .with(HEADS, 2);

    private Transformers() {}

    static Dit network(Settings settings) {
        int width = settings.get(WIDTH);
        int heads = settings.get(HEADS);
        if (width % 4 != 0 || width % heads != 0) {
            throw new InvalidInputException(
                    "a width of " + width + " does not divide; give a multiple of 4 and of the " + heads + " heads");
        }
        return new Dit(width, settings.get(DEPTH), heads, settings.get(PATCH), Condition.labelCount(settings));
    }

    /** The solvers are those of any denoiser, after {@code first}. */
    static Model model(
            Dit network,
            Objective loss,
            NetworkDenoiser denoiser,
            List<Solver> first,
            Setting<Double> probeTime,
            Settings settings) {
        Probe probe = new Probe(
                new GridRepresentation(network, unused -> 1, t -> t),
                Layers.ofBlocks(network.depth()),
                Optional.of(probeTime));
        return new Model(
                network.parameters(),
                loss,
                Optimisers.of(network.parameters(), network.hiddenMatrices(), settings),
                ImmutableList.copyOf(
                        Iterables.concat(first, Generators.ofAny(denoiser), Completers.of(denoiser), List.of(probe))));
    }
}
