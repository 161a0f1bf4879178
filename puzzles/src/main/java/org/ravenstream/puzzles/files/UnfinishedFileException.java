package org.ravenstream.puzzles.files;

import java.nio.file.Path;
import org.ravenstream.puzzles.InvalidInputException;

/** A file has its full size, but not yet all its content. */
public final class UnfinishedFileException extends InvalidInputException {
    private static final long serialVersionUID = 1L;

    UnfinishedFileException(Path path, int matrix) {
        super(path + ": matrix " + matrix + " is all zeros, as in a file that is still being filled;"
                + " wait for it, or give --keep-zeros");
    }
}
