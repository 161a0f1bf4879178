package org.ravenstream.schemas;

import java.util.Locale;
import java.util.stream.Stream;
import org.apiguardian.api.API;

/** The tasks that built-in recipes have. Events carry their labels. */
@API(status = API.Status.STABLE)
public enum Task {
    GENERATE,
    COMPLETE,
    PROBE,
    ANSWER;

    public static Task labelled(String label) {
        return Stream.of(values())
                .filter(task -> task.label().equals(label))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("unknown task '" + label + "'"));
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
