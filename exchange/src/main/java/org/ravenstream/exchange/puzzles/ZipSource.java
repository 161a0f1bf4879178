package org.ravenstream.exchange.puzzles;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.ZipArchive;

/** The files in a ZIP file, in the order that they would have as a folder. */
final class ZipSource extends PuzzleSource {
    private final ZipArchive zip;
    private final List<String> names;

    ZipSource(Path path) throws IOException {
        super(path);
        try {
            zip = new ZipArchive(path);
        } catch (InvalidInputException e) {
            throw new InvalidInputException(path + " " + e.getMessage());
        }
        names = zip.names().stream()
                .filter(name -> isWanted(inFolder(name)))
                .sorted(Comparator.comparing(this::inFolder))
                .toList();
    }

    @Override
    public long length() {
        return names.size();
    }

    @Override
    void fingerprint(Hasher hasher) {
        names.forEach(name ->
                hasher.putString(inFolder(name), UTF_8).putLong(zip.size(name)).putLong(zip.checksum(name)));
    }

    @Override
    boolean forEach(Predicate<Entry> visitor) {
        long done = 0;
        for (String name : names) {
            if (!visitor.test(new Entry(inFolder(name), () -> zip.open(name), ++done))) {
                return false;
            }
        }
        return true;
    }
}
