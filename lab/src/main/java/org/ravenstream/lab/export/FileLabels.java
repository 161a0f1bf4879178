package org.ravenstream.lab.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.List;

/** Turns runs' names, which are users' text, into parts of file names: safe on any system, and each run's own. */
public final class FileLabels {
    private FileLabels() {}

    /** A slash becomes a plus. A name that loses more, or is another's but for letter case, ends in its hash. */
    public static String of(String name, List<String> all) {
        String safe = name.replaceAll("^[.-]|[^\\w.,=/-]|\\.$", "_");
        boolean isTelling =
                safe.equals(name) && all.stream().filter(name::equalsIgnoreCase).count() == 1;
        return safe.replace('/', '+')
                + (isTelling
                        ? ""
                        : "~"
                                + Hashing.sha256()
                                        .hashString(name, UTF_8)
                                        .toString()
                                        .substring(0, 8));
    }
}
