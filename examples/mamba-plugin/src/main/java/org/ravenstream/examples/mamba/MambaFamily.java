package org.ravenstream.examples.mamba;

import java.util.List;
import java.util.Map;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.ModelFamily;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.sequence.SequenceModels;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;

/** The baseline that the paper names: Mamba between GPT-2's embeddings and heads, with no positions. */
public final class MambaFamily implements ModelFamily {
    private static final Setting<Integer> WIDTH = Setting.integer("width", 48, 3, 1536);
    private static final Setting<Integer> DEPTH = Setting.integer("depth", 2, 1, 48);
    private static final Setting<Integer> STATE = Setting.integer("state", 8, 1, 64);

    @Override
    public List<Setting<?>> settings() {
        return List.of(WIDTH, DEPTH, STATE, SequenceModels.HEAD);
    }

    @Override
    public Map<String, Preset> presets() {
        return Map.of("mamba-tiny", Preset.TINY.with(SequenceModels.QUICK));
    }

    @Override
    public Model create(Settings settings) {
        int width = settings.get(WIDTH);
        return SequenceModels.create(
                settings, width, parameters -> new Mamba(parameters, width, settings.get(DEPTH), settings.get(STATE)));
    }
}
