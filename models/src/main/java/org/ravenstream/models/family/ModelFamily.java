package org.ravenstream.models.family;

import java.util.List;
import java.util.Map;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;

/** A kind of generative model. To add one, implement this in a package of its own and list it in {@code Models}. */
public interface ModelFamily {
    /** The settings of its network and objective. */
    List<Setting<?>> settings();

    /** Its models, by name, in the order to list them. */
    Map<String, Preset> presets();

    /** Describes the model. This is cheap: it allocates no weights and does not load libtorch. */
    Model create(Settings settings);
}
