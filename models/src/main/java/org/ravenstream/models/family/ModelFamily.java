package org.ravenstream.models.family;

import java.util.List;
import java.util.Map;
import org.apiguardian.api.API;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.puzzles.Domain;

/** A kind of model. A plugin offers one as a service; a built-in one is listed in {@code Models}. */
@API(status = API.Status.STABLE)
public interface ModelFamily {
    /** The puzzles that its models learn from. Their objectives must be of that kind. */
    @API(status = API.Status.INTERNAL)
    default Domain domain() {
        return Domain.MATRICES;
    }

    /** The settings of its network and objective. */
    List<Setting<?>> settings();

    /** Its models, by name, in the order to list them. */
    Map<String, Preset> presets();

    /** Describes the model. This is cheap: it allocates no weights and does not load libtorch. */
    Model create(Settings settings);
}
