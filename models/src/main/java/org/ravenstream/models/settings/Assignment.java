package org.ravenstream.models.settings;

import java.util.List;
import java.util.Locale;

/**
 * A value that a user gave a setting.
 *
 * @param origin where it was given, for messages: a flag, or a file and line
 */
public record Assignment(String key, String value, String origin) {
    public Assignment {
        key = spelling(key);
    }

    /** The one spelling of a name: in small letters, and with hyphens. */
    public static String spelling(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The value of a flag that stands for one setting, checked as that setting is. */
    public static <T> T read(Setting<T> setting, Object value, String flag) {
        return Settings.resolve(List.of(setting), List.of(new Assignment(setting.key(), value.toString(), flag)))
                .get(setting);
    }
}
