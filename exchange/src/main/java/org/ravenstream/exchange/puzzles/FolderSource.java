package org.ravenstream.exchange.puzzles;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hasher;
import com.google.common.io.MoreFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ravenstream.puzzles.files.PuzzleFile;

/** The files in and below a folder, or one file. */
final class FolderSource extends PuzzleSource {
    /** An {@code .npz} ends with a list of its arrays' checksums. */
    private static final int TAIL_BYTES = 1024;

    private final Path parent;
    private final List<String> names;

    FolderSource(Path path) throws IOException {
        super(path);
        Path whole = path.toAbsolutePath().normalize();
        Path folder = Files.isDirectory(whole) ? whole : requireNonNull(whole.getParent());
        parent = Objects.requireNonNullElse(folder.getParent(), folder);
        try (Stream<Path> files = Files.walk(whole, FileVisitOption.FOLLOW_LINKS)) {
            names = files.map(file -> parent.relativize(file).toString().replace(File.separatorChar, '/'))
                    .filter(PuzzleSource::isWanted)
                    .sorted()
                    .toList();
        }
    }

    @Override
    public long length() {
        return names.size();
    }

    @Override
    void fingerprint(Hasher hasher) throws IOException {
        for (String name : names) {
            hasher.putString(PuzzleFile.groupOf(name) + name.substring(name.indexOf('/') + 1), UTF_8);
            Path file = parent.resolve(name);
            if (Files.isRegularFile(file) && Files.isReadable(file)) {
                hasher.putLong(Files.size(file))
                        .putBytes(MoreFiles.asByteSource(file)
                                .slice(Math.max(0, Files.size(file) - TAIL_BYTES), TAIL_BYTES)
                                .read());
            }
        }
    }

    @Override
    boolean forEach(Predicate<Entry> visitor) {
        long done = 0;
        for (String name : names) {
            if (!visitor.test(new Entry(name, () -> Files.newInputStream(parent.resolve(name)), ++done))) {
                return false;
            }
        }
        return true;
    }
}
