package org.ravenstream.cli.wiring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.InvalidInputException;

/** The layout of {@code --data}. */
record DataDirectory(Path root) {
    private static final String FORMAT = "1";

    boolean isInUse() {
        for (Path path = root; path != null; path = path.getParent()) {
            if (Files.isRegularFile(path)) {
                throw new InvalidInputException(path + " is not a directory; give --data another path");
            }
        }
        return Files.exists(formatFile());
    }

    /** Creates the directory, or checks that this release can read it. */
    void open() throws IOException {

        if (!isInUse()) {
            Files.createDirectories(root);
            AtomicFile.write(formatFile(), out -> out.write((FORMAT + "\n").getBytes(UTF_8)));
        }
        String found = Files.readString(formatFile()).strip();
        if (!found.equals(FORMAT)) {
            throw new InvalidInputException(root + " has the format " + found + " and this release reads " + FORMAT
                    + "; upgrade RavenStream, or give another --data");
        }
        Files.createDirectories(locks());
    }

    Path embedded() {
        return root.resolve("embedded");
    }

    Path checkpoints() {
        return root.resolve("checkpoints");
    }

    /** Everything here is rebuilt from the log if it is deleted. */
    Path cache() {
        return root.resolve("cache");
    }

    Path locks() {
        return root.resolve("locks");
    }

    Path logFile() {
        return root.resolve("raven.log");
    }

    private Path formatFile() {
        return root.resolve("format");
    }
}
