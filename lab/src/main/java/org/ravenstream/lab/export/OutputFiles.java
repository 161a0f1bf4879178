package org.ravenstream.lab.export;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.ravenstream.puzzles.InvalidInputException;

/** Checks, before any work is done, that a file can be written where a flag says. */
public final class OutputFiles {
    private OutputFiles() {}

    public static void check(String flag, Path file, String extension) {
        check(flag, file, List.of(extension));
    }

    public static void check(String flag, Path file, List<String> extensions) {
        Path folder = file.toAbsolutePath().getParent();
        if (extensions.stream().noneMatch(file.toString().toLowerCase(Locale.ROOT)::endsWith)
                || Files.isDirectory(file)) {
            throw new InvalidInputException(flag + ": cannot write " + file + "; give a file name ending in "
                    + String.join(" or ", extensions));
        }
        if (folder == null || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new InvalidInputException(flag + ": " + folder + " is not a writable directory; create it first");
        }
    }
}
