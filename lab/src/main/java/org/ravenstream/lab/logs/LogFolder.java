package org.ravenstream.lab.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.InvalidInputException;

/**
 * One run's log, as the Python package writes it. It stays the run's source for as long as the run exists.
 *
 * @param reader the identity of the event log that takes it in, since each has its own run of it
 */
public record LogFolder(Path path, String reader) {
    private static final String TAKEN = "taken.";

    public static LogFolder of(Path logs, String name, String reader) {
        return new LogFolder(
                logs.resolve(Hashing.sha256().hashString(name, UTF_8).toString().substring(0, 32)), reader);
    }

    public static List<LogFolder> allIn(Path logs, String reader) {
        return Stream.of(Objects.requireNonNullElse(logs.toFile().listFiles(), new File[0]))
                .sorted()
                .map(file -> new LogFolder(file.toPath(), reader))
                .filter(LogFolder::exists)
                .toList();
    }

    public boolean exists() {
        return Files.exists(journal());
    }

    public boolean isForCluster() {
        return Files.exists(path.resolve("for-cluster"));
    }

    Path journal() {
        return path.resolve("journal.jsonl");
    }

    public String name() throws IOException {
        return Files.readString(path.resolve("name"));
    }

    /** Tells it from an earlier log of the same name. */
    public String id() throws IOException {
        return Files.readString(path.resolve("id"));
    }

    /** A file that the journal names. */
    public Path file(String name) {
        if (!name.matches("\\w+\\.\\w+")) {
            throw new InvalidInputException("'" + name + "' is not a file of " + path);
        }
        return path.resolve(name);
    }

    /** The id of the run that was made from this log. */
    public Optional<String> run() throws IOException {
        return read("run." + reader);
    }

    public void setRun(String id) throws IOException {
        Files.deleteIfExists(path.resolve(TAKEN + reader));
        write("run." + reader, id);
    }

    /** Whether all of the journal is known to be in that run. */
    public boolean isTaken() {
        try {
            return read(TAKEN + reader).equals(Optional.of(String.valueOf(Files.size(journal()))));
        } catch (IOException unknown) {
            return false;
        }
    }

    public void setTaken(LogJournal journal) throws IOException {
        write(TAKEN + reader, String.valueOf(journal.bytesRead()));
    }

    /** The names of the logs that no event log is known to have whole. */
    public static List<String> notTakenIn(Path logs) throws IOException {
        List<String> names = new ArrayList<>();
        for (LogFolder folder : allIn(logs, "")) {
            try (Stream<Path> files = Files.list(folder.path)) {
                if (files.map(file -> String.valueOf(file.getFileName()))
                        .filter(file -> file.startsWith(TAKEN))
                        .noneMatch(file -> new LogFolder(folder.path, file.substring(TAKEN.length())).isTaken())) {
                    names.add(folder.name());
                }
            }
        }
        return names;
    }

    /** Whether a script has it open. */
    public boolean hasWriter() throws IOException {
        try (FileChannel channel = lockFile("writer.lock")) {
            return channel.tryLock(0, Long.MAX_VALUE, true) == null;
        }
    }

    /** Whoever locks this may bring the log into its run. */
    public FileChannel readerLock() throws IOException {
        return lockFile("reader.lock");
    }

    public void rename(String name) throws IOException {
        Path target = of(requireNonNull(path.getParent()), name, reader).path();
        new LogFolder(Files.move(path, target), reader).write("name", name);
    }

    /** The journal goes first, so that a kill leaves nothing to bring the run back. */
    public void delete() throws IOException {
        Files.deleteIfExists(journal());
        FileUtils.deleteDirectory(path.toFile());
    }

    private FileChannel lockFile(String name) throws IOException {
        return FileChannel.open(
                path.resolve(name), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    private Optional<String> read(String name) throws IOException {
        return Files.exists(path.resolve(name)) ? Optional.of(Files.readString(path.resolve(name))) : Optional.empty();
    }

    private void write(String name, String text) throws IOException {
        AtomicFile.write(path.resolve(name), out -> out.write(text.getBytes(UTF_8)));
    }
}
