package org.ravenstream.lab.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ravenstream.embedded.OwnerOnly;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * The layout of {@code --data}.
 *
 * @param host this machine, if it works for a cluster. Many hosts may then share the directory without sharing locks,
 *     so each has its own caches, locks and log file
 */
public record DataDirectory(Path root, Optional<String> host) {
    private static final String FORMAT = "1";

    /** A file that is still empty after this long has lost its writer. */
    private static final Duration LONGEST_WRITE = Duration.ofSeconds(5);

    public DataDirectory(Path root) {
        this(root, Optional.empty());
    }

    public boolean isInUse() {
        for (Path path = root; path != null; path = path.getParent()) {
            if (Files.isRegularFile(path)) {
                throw new InvalidInputException(path + " is not a directory; give --data another path");
            }
        }
        return Files.exists(formatFile());
    }

    /** Creates the directory, or checks that this release can read it, and closes it to other users. */
    void open() throws IOException {

        if (!isInUse()) {
            Files.createDirectories(root);
            AtomicFile.write(formatFile(), out -> out.write((FORMAT + "\n").getBytes(UTF_8)));
        }
        checkFormat();
        for (Path folder : List.of(host.isPresent() ? hosts() : checkpoints(), cache(), locks())) {
            OwnerOnly.restrict(Files.createDirectories(folder));
        }
        // A folder that is somebody else's, or has other uses too, keeps its permissions. Our part of it is closed.
        List<Path> own = new DataDirectory(root).entries();
        try (Stream<Path> entries = Files.list(root)) {
            if (Files.getOwner(root).equals(Files.getOwner(locks()))
                    && entries.allMatch(
                            entry -> own.contains(entry) || entry.toString().endsWith(".partial"))) {
                OwnerOnly.restrict(root);
            }
        }
        Files.write(logFile(), new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        OwnerOnly.restrict(logFile());
    }

    public void checkFormat() throws IOException {
        String found = Files.readString(formatFile()).strip();
        if (!found.equals(FORMAT)) {
            throw new InvalidInputException(root + " has the format " + found + " and this release reads " + FORMAT
                    + "; upgrade RavenStream, or give another directory");
        }
    }

    /** Whether it belongs to one task of a job array. */
    public boolean isOfTask() {
        return Files.exists(taskFile());
    }

    /** Gives the directory to a run unless another has it, and returns the name of the run that does. */
    String giveTo(String run) throws IOException {
        open();
        try {
            // Of tasks that start together, on any hosts, only one can create it.
            Files.writeString(taskFile(), run, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
        } catch (FileAlreadyExistsException taken) {
            if (Files.readString(taskFile()).isEmpty()) {
                Uninterruptibles.sleepUninterruptibly(LONGEST_WRITE);
            }
            if (Files.readString(taskFile()).isEmpty()) {
                AtomicFile.write(taskFile(), out -> out.write(run.getBytes(UTF_8)));
            }
        }
        return Files.readString(taskFile());
    }

    private List<Path> entries() {
        return List.of(
                checkpoints(), cache(), locks(), journals(), logFile(), embedded(), hosts(), formatFile(), taskFile());
    }

    private Path hosts() {
        return root.resolve("hosts");
    }

    private Path ofThisHost(String name) {
        return host.map(hosts()::resolve).orElse(root).resolve(name);
    }

    public Path embedded() {
        return root.resolve("embedded");
    }

    public Path checkpoints() {
        return root.resolve("checkpoints");
    }

    /** Everything here is rebuilt from the log if it is deleted. */
    public Path cache() {
        return ofThisHost("cache");
    }

    /** With a folder for each dataset. */
    public Path indexes() {
        return cache().resolve("memorization");
    }

    /** With a folder for each run that a user's training loop logs. */
    public Path journals() {
        return root.resolve("journals");
    }

    public Path locks() {
        return ofThisHost("locks");
    }

    Path logFile() {
        return ofThisHost("raven.log");
    }

    private Path taskFile() {
        return root.resolve("task");
    }

    private Path formatFile() {
        return root.resolve("format");
    }
}
