package org.ravenstream.models.family;

import java.util.List;
import java.util.Map;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;

/** A kind of generative model. To add one, implement this in a package of its own and list it in {@code Models}. */
public interface ModelFamily {
    /** The family's own settings, its solvers' included. */
    List<Setting<?>> settings();

    /** Model names, each with the values in which it departs from the settings' defaults. */
    Map<String, Map<Setting<?>, Object>> presets();

    /** Describes the model. This is cheap: it allocates no weights and does not load libtorch. */
    Model create(Settings settings);
}
