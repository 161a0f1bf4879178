package org.ravenstream.models.dit;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import org.ravenstream.models.diffusion.NetworkDenoiser;
import org.ravenstream.models.diffusion.Parameterisation;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.ModelFamily;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.solvers.Level;
import org.ravenstream.models.solvers.NoiseSchedule;

/** DiT, which predicts noise on the schedule of Ho et al. (2020): the paper's four sizes, and one for a CPU. */
public final class DitFamily implements ModelFamily {
    private static final Setting<HybridLoss.Bins> BINS = Setting.choice("loss.bins", HybridLoss.Bins.class);
    private static final Setting<Double> PROBE_TIME = Setting.decimal("time", 25, 0, NoiseSchedule.TIMESTEPS);

    @Override
    public List<Setting<?>> settings() {
        return List.of(Transformers.WIDTH, Transformers.DEPTH, Transformers.HEADS, Transformers.PATCH, BINS);
    }

    @Override
    public Map<String, Preset> presets() {
        Preset published = Preset.DEFAULTS.with(PROBE_TIME, "0,1,10,25,50,100,250,500,1000");
        return ImmutableMap.of(
                "dit-tiny", Transformers.TINY,
                "dit-s1", Transformers.SMALL.with(published),
                "dit-s3", Transformers.SMALL.with(published).with(Transformers.PATCH, 3),
                "dit-b1", Transformers.BASE.with(published),
                "dit-b3", Transformers.BASE.with(published).with(Transformers.PATCH, 3));
    }

    @Override
    public Model create(Settings settings) {
        Dit network = Transformers.network(settings);
        NetworkDenoiser denoiser = new NetworkDenoiser(network, DitFamily::predictingNoise);
        HybridLoss loss = new HybridLoss(network, settings.get(BINS));
        return Transformers.model(network, loss, denoiser, List.of(), PROBE_TIME, settings);
    }

    static Parameterisation.Coefficients predictingNoise(Level level) {
        return new Parameterisation.Coefficients(
                1 / Math.hypot(level.signal(), level.noise()),
                NoiseSchedule.timestepOf(level),
                new Parameterisation.Blend(1 / level.signal(), -level.sigma()),
                new Parameterisation.Blend(0, 1));
    }
}
