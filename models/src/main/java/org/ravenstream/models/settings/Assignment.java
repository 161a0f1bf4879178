package org.ravenstream.models.settings;

import java.util.Locale;

/**
 * A value that a user gave a setting.
 *
 * @param origin where it was given, for messages: a flag, or a file and line
 */
public record Assignment(String key, String value, String origin) {
    public Assignment {
        key = key.strip().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
