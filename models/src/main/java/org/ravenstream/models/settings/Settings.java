package org.ravenstream.models.settings;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apiguardian.api.API;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Suggestions;

/** The fully resolved settings of a run or recipe, as its event records them. */
@API(status = API.Status.STABLE)
public record Settings(Map<String, String> values) {
    public Settings {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    /**
     * Gives each known setting its default, and then the assignments in order.
     *
     * @throws InvalidInputException naming every unknown key and bad value at once
     */
    @API(status = API.Status.INTERNAL)
    public static Settings resolve(List<Setting<?>> known, List<Assignment> given) {
        Map<String, Setting<?>> byKey = new TreeMap<>();
        Map<String, String> values = new HashMap<>();
        for (Setting<?> setting : known) {
            byKey.put(setting.key(), setting);
            values.put(setting.key(), setting.canonical(setting.fallback()));
        }
        List<String> problems = new ArrayList<>();
        for (Assignment assignment : given) {
            String key = assignment.key();
            try {
                Setting<?> setting = byKey.get(key);
                if (setting == null) {
                    throw new InvalidInputException(
                            "this model has no setting '" + key + "'; " + Suggestions.cure(key, byKey.keySet()));
                }
                values.put(key, setting.canonical(assignment.value()));
            } catch (InvalidInputException e) {
                problems.add(assignment.origin() + ": " + e.getMessage());
            }
        }
        if (!problems.isEmpty()) {
            throw new InvalidInputException(String.join(" | ", problems));
        }
        return new Settings(values);
    }

    /** A setting that is newer than the record has its default. */
    public <T> T get(Setting<T> setting) {
        return setting.parser().apply(values.getOrDefault(setting.key(), setting.fallback()));
    }
}
