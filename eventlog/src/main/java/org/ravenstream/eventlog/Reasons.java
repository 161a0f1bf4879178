package org.ravenstream.eventlog;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.regex.Pattern;

/** Turns a failure into the single line that an event or a terminal carries. */
public final class Reasons {
    private static final int MAX_LENGTH = 1000;

    /** TorchScript puts its cause after a traceback, and CUDA follows it with lines of general advice. */
    private static final Pattern SCRIPT_CAUSE = Pattern.compile("^\\w+Error: ");

    private Reasons() {}

    public static String of(Throwable failure) {
        if (failure instanceof UncheckedIOException unchecked) {
            return of(requireNonNull(unchecked.getCause()));
        }
        String message = Objects.requireNonNullElse(failure.getMessage(), "").strip();
        String line = message.lines()
                .filter(SCRIPT_CAUSE.asPredicate())
                .reduce((first, last) -> last)
                .or(() -> message.lines().findFirst())
                .orElse(failure.getClass().getSimpleName());
        if (failure instanceof NoSuchFileException) {
            line += " does not exist";
        } else if (failure instanceof AccessDeniedException) {
            line += " may not be accessed; check its permissions";
        } else if (failure instanceof FileAlreadyExistsException) {
            line += " is a file where a directory is needed";
        } else if (failure instanceof OutOfMemoryError) {
            line = "out of memory (" + line + "); use smaller settings, or set RAVEN_JAVA_OPTS=-Xmx<size>";
        } else if (failure instanceof Error && !message.isEmpty()) {
            line = failure.getClass().getSimpleName() + ": " + line;
        }
        return line.substring(0, Math.min(line.length(), MAX_LENGTH));
    }
}
