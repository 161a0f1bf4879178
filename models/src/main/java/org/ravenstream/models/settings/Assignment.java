package org.ravenstream.models.settings;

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
}
