package org.ravenstream.runs.store;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The folder of one training state in the store: run/attempt/step. */
public record CheckpointFolder(String run, int attempt, long step) {
    private static final Pattern LOCATION = Pattern.compile("([^/]+)/(\\d{1,9})/(\\d{1,18})/[^/]+");

    /** The folder that holds a location, if a trainer could have written it. */
    public static Optional<CheckpointFolder> holding(String location) {
        Matcher parts = LOCATION.matcher(location);
        return parts.matches()
                ? Optional.of(new CheckpointFolder(
                        parts.group(1), Integer.parseInt(parts.group(2)), Long.parseLong(parts.group(3))))
                : Optional.empty();
    }

    public String location() {
        return run + "/" + attempt + "/" + step;
    }

    public String locationOf(String fileName) {
        return location() + "/" + fileName;
    }
}
