package org.ravenstream.models.dit;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import org.ravenstream.models.diffusion.Ddim;
import org.ravenstream.models.diffusion.HybridLoss;
import org.ravenstream.models.diffusion.RePaint;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.ModelFamily;
import org.ravenstream.models.optimisers.Optimisers;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.puzzles.InvalidInputException;

/** DiT with DDIM and RePaint: the paper's four sizes, and one that learns visibly on a CPU. */
public final class DitFamily implements ModelFamily {
    private static final Setting<Integer> WIDTH = Setting.integer("width", 384, 4, 2048);
    private static final Setting<Integer> DEPTH = Setting.integer("depth", 12, 1, 48);
    private static final Setting<Integer> HEADS = Setting.integer("heads", 6, 1, 64);
    private static final Setting<String> PATCH = Setting.choice("patch", "1", "3");

    private static final Map<Setting<?>, Object> TINY = Map.ofEntries(
            entry(WIDTH, 32),
            entry(DEPTH, 4),
            entry(HEADS, 2),
            entry(TrainingSettings.STEPS, 1600),
            entry(TrainingSettings.BATCH, 24),
            entry(TrainingSettings.RATE, 0.008),
            entry(TrainingSettings.MUON_RATE, 0.03),
            entry(TrainingSettings.WARMUP_STEPS, 30),
            entry(TrainingSettings.DECAY_SHARE, 0.5),
            entry(TrainingSettings.BETA2, 0.99),
            entry(TrainingSettings.CLIP_NORM, 1),
            entry(TrainingSettings.AVERAGE_DECAY, 0.999),
            entry(TrainingSettings.AVERAGE_WARMUP, true),
            entry(EvaluationSettings.WEIGHTS, "averaged"),
            entry(EvaluationSettings.FIRST_CHECKPOINT, 50),
            entry(EvaluationSettings.CHECKPOINT_EVERY, 400),
            entry(EvaluationSettings.SHARD_SIZE, 128),
            entry(EvaluationSettings.SAMPLES, 512),
            entry(EvaluationSettings.PUZZLES, 128),
            entry(EvaluationSettings.FINAL_PUZZLES, 512),
            entry(Ddim.STEPS, 20),
            entry(RePaint.STEPS, 20),
            entry(RePaint.CLIP, false));

    @Override
    public List<Setting<?>> settings() {
        return List.of(WIDTH, DEPTH, HEADS, PATCH, Ddim.STEPS, RePaint.STEPS, RePaint.CLIP);
    }

    @Override
    public Map<String, Map<Setting<?>, Object>> presets() {
        return Map.of(
                "dit-tiny", TINY,
                "dit-s1", published(384, 6, 1),
                "dit-s3", published(384, 6, 3),
                "dit-b1", published(768, 12, 1),
                "dit-b3", published(768, 12, 3));
    }

    private static Map<Setting<?>, Object> published(int width, int heads, int patch) {
        return Map.of(WIDTH, width, HEADS, heads, PATCH, patch, EvaluationSettings.FRESH_NOISE, true);
    }

    @Override
    public Model create(Settings settings) {
        int width = settings.get(WIDTH);
        int heads = settings.get(HEADS);
        if (width % 4 != 0 || width % heads != 0) {
            throw new InvalidInputException(
                    "a width of " + width + " does not divide; give a multiple of 4 and of the " + heads + " heads");
        }
        Dit network = new Dit(width, settings.get(DEPTH), heads, Integer.parseInt(settings.get(PATCH)));

        return new Model(
                network.parameters(),
                new HybridLoss(network),
                Optimisers.of(network.parameters(), network.hiddenMatrices(), settings),
                List.of(new Ddim(network)),
                List.of(new RePaint(network)));
    }
}
