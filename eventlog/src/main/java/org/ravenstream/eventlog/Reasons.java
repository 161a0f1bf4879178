package org.ravenstream.eventlog;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Turns a failure into the single line that an event or a terminal carries. */
public final class Reasons {
    private static final int MAX_LENGTH = 1000;

    private Reasons() {}

    public static String of(Throwable failure) {
        if (failure instanceof UncheckedIOException unchecked) {
            return of(requireNonNull(unchecked.getCause()));
        }
        String message = Objects.requireNonNullElse(failure.getMessage(), "").strip();
        // TorchScript puts its traceback first and the cause last.
        String line = message.lines()
                .reduce((first, last) -> last)
                .orElse(failure.getClass().getSimpleName());
        if (failure instanceof NoSuchFileException) {
            line += " does not exist";
        } else if (failure instanceof AccessDeniedException) {
            line += " may not be accessed; check its permissions";
        } else if (failure instanceof FileAlreadyExistsException) {
            line += " is a file where a directory is needed";
        } else if (failure instanceof OutOfMemoryError) {
            line = "out of memory (" + line + "); use smaller settings, or set RAVEN_JAVA_OPTS=-Xmx<size>";
        }
        return line.substring(0, Math.min(line.length(), MAX_LENGTH));
    }
}
