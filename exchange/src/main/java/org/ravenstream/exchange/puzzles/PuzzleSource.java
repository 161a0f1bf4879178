package org.ravenstream.exchange.puzzles;

import com.google.common.hash.Hasher;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOSupplier;
import org.ravenstream.puzzles.InvalidInputException;

/** A user's puzzle files: a folder, a ZIP file, a tar archive, or one file. They always come in the same order. */
public abstract sealed class PuzzleSource permits FolderSource, ZipSource, TarSource {
    /**
     * An {@code .npz} file, which can be read only during its visit.
     *
     * @param name its path with forward slashes, which has at least the folder that it lies in
     * @param done how far through the source it ends, of {@link #length}
     */
    record Entry(String name, IOSupplier<InputStream> content, long done) {}

    private static final Pattern EXTENSION = Pattern.compile("(?i)\\.(zip|tar|tar\\.gz|tgz|npz)$");

    /** Hidden files, such as the ._ twins that macOS adds, are not the user's. */
    private static final Pattern WANTED = Pattern.compile("(?i)(^|/)[^./][^/]*\\.npz$");

    private final Path path;

    PuzzleSource(Path path) {
        this.path = path;
    }

    public static PuzzleSource open(Path path) throws IOException {
        if (!Files.exists(path)) {
            throw new InvalidInputException("--dataset: " + path + " does not exist");
        }
        Matcher extension = EXTENSION.matcher(path.toString());
        if (!Files.isDirectory(path) && !extension.find()) {
            throw new InvalidInputException(
                    "--dataset: " + path + " is not a folder, .zip, .tar.gz, .tar or .npz; give one of those");
        }
        return switch (Files.isDirectory(path) ? "" : extension.group(1).toLowerCase(Locale.ROOT)) {
            case "zip" -> new ZipSource(path);
            case "tar" -> new TarSource(path, false);
            case "tar.gz", "tgz" -> new TarSource(path, true);
            default -> new FolderSource(path);
        };
    }

    public final Path path() {
        return path;
    }

    /** The folder's or archive's own name. */
    public final String usualName() {
        return EXTENSION
                .matcher(String.valueOf(path.toAbsolutePath().normalize().getFileName()))
                .replaceFirst("");
    }

    static boolean isWanted(String name) {
        return WANTED.matcher(name).find();
    }

    /** Files at the top of an archive lie in a folder of its name. */
    final String inFolder(String name) {
        String plain = name.replace('\\', '/').replaceFirst("^\\./", "");
        return plain.contains("/") ? plain : usualName() + "/" + plain;
    }

    /** What progress is counted in. */
    public String unit() {
        return "files";
    }

    public abstract long length();

    /** Whether passing a file over costs nothing. */
    boolean isSeekable() {
        return true;
    }

    /** Changes whenever the content does, without all of it being read. */
    abstract void fingerprint(Hasher hasher) throws IOException;

    /** Shows each file to a visitor until that returns false, and says whether it never did. */
    abstract boolean forEach(Predicate<Entry> visitor) throws IOException;
}
