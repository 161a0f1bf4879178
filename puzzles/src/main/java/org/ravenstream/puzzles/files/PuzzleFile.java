package org.ravenstream.puzzles.files;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.iraven.Configuration;
import org.ravenstream.puzzles.pictures.ChoicePuzzle;
import org.ravenstream.puzzles.pictures.Pictures;

/**
 * One {@code .npz} file of RAVEN, I-RAVEN or PGM.
 *
 * @param name its path within its folder or archive
 * @param group its configuration or regime
 * @param rules each an attribute, a space and a relation; none if the file does not give them
 */
public record PuzzleFile(String name, String group, List<String> rules, ChoicePuzzle puzzle) {
    /** A puzzle at the largest side and 8 bytes a pixel takes 6.4 MB. */
    public static final int MAX_BYTES = 8 << 20;

    private static final Pattern NAME = Pattern.compile(
            "(?i)(?:^|/)(?:RAVEN_\\d+_(?<raven>train|val|test)|PGM_(?<regime>[\\w.-]{1,64})_(?<pgm>train|val|test)_\\d+)\\.npz$");
    private static final Pattern FOLDER = Pattern.compile("([^/]*)/[^/]*$");
    private static final String UNKNOWN_CONFIGURATION = "unknown";

    private static final List<String> RAVEN_COLUMNS = List.of(
            "constant",
            "progression",
            "arithmetic",
            "distribute-three",
            "number",
            "position",
            "type",
            "size",
            "colour");
    private static final List<String> PGM_COLUMNS = List.of(
            "shape",
            "line",
            "colour",
            "number",
            "position",
            "size",
            "type",
            "progression",
            "xor",
            "or",
            "and",
            "consistent-union");
    private static final int RAVEN_RELATIONS = 4;
    private static final int PGM_ATTRIBUTES = 7;
    private static final int MAX_RULES = 8;

    /** The split that a file's own name gives. Empty if it is not named as a puzzle. */
    public static Optional<Split> splitOf(String name) {
        Matcher parts = NAME.matcher(name);
        if (!parts.find()) {
            return Optional.empty();
        }
        String word = Objects.requireNonNullElse(parts.group("raven"), parts.group("pgm"))
                .toLowerCase(Locale.ROOT);
        return word.equals("val") ? Optional.of(Split.VALIDATION) : Split.labelled(word);
    }

    /** PGM's regime is in a file's name, and RAVEN's configuration is its folder's. */
    public static String groupOf(String name) {
        Matcher parts = NAME.matcher(name);
        if (parts.find() && parts.group("regime") != null) {
            return parts.group("regime").toLowerCase(Locale.ROOT);
        }
        Matcher folder = FOLDER.matcher(name);
        return Configuration.named(folder.find() ? folder.group(1) : "")
                .map(Configuration::label)
                .orElse(UNKNOWN_CONFIGURATION);
    }

    /** Messages continue a sentence that starts with the file's name. */
    public static PuzzleFile read(String name, byte[] content) throws IOException {
        if (content.length > MAX_BYTES) {
            throw tooLarge();
        }
        ZipArchive zip = new ZipArchive(content);
        StoredArray target = array(zip, "target").orElseThrow(() -> lacks("target"));
        if (target.size() != 1 || !isWholeUpTo(target.get(0), Pictures.CANDIDATES - 1)) {
            throw new InvalidInputException("has a target that is not one number from 0 to 7");
        }
        Stream<String> rules = Stream.concat(
                flags(array(zip, "meta_matrix"), RAVEN_COLUMNS).map(PuzzleFile::ravenRule),
                flags(array(zip, "relation_structure_encoded"), PGM_COLUMNS).map(PuzzleFile::pgmRule));
        return new PuzzleFile(
                name,
                groupOf(name),
                rules.distinct().toList(),
                new ChoicePuzzle(pictures(array(zip, "image").orElseThrow(() -> lacks("image"))), (int) target.get(0)));
    }

    public PuzzleFile withSideAtMost(int side) {
        Pictures pictures = puzzle.pictures();
        return new PuzzleFile(
                name,
                group,
                rules,
                new ChoicePuzzle(pictures.resized(Math.min(side, pictures.side())), puzzle.target()));
    }

    /** PGM declares (side, side, 16), but its numbers are in the same order as RAVEN's (16, side, side). */
    private static Pictures pictures(StoredArray image) {
        long side = image.shape().size() == 3 ? image.shape().get(1) : 0;
        long panels = Pictures.PANELS;
        if (side < Pictures.MIN_SIDE
                || side > Pictures.MAX_SIDE
                || !List.of(List.of(panels, side, side), List.of(side, side, panels))
                        .contains(image.shape())) {
            throw new InvalidInputException("has an image of the shape " + StoredArray.format(image.shape())
                    + ", not 16 square panels of " + Pictures.MIN_SIDE + " to " + Pictures.MAX_SIDE + " pixels");
        }
        byte[] pixels = new byte[(int) image.size()];
        for (int pixel = 0; pixel < pixels.length; pixel++) {
            double grey = image.get(pixel);
            if (!isWholeUpTo(grey, Pictures.WHITE)) {
                throw new InvalidInputException("has the pixel value " + grey + ", not a whole number from 0 to 255");
            }
            pixels[pixel] = (byte) (int) grey;
        }
        return new Pictures((int) side, pixels);
    }

    /** For each row that is in use, the names of its columns that are set. */
    private static Stream<List<String>> flags(Optional<StoredArray> found, List<String> columns) {
        return found
                .filter(table -> table.shape().size() == 2
                        && table.shape().get(0) <= MAX_RULES
                        && table.shape().get(1) == columns.size())
                .stream()
                .flatMap(table -> LongStream.range(0, table.shape().get(0))
                        .mapToObj(row -> IntStream.range(0, columns.size())
                                .filter(column -> table.get(row * columns.size() + column) != 0)
                                .mapToObj(columns::get)
                                .toList()))
                .filter(set -> !set.isEmpty());
    }

    private static String ravenRule(List<String> flags) {
        return rule(flags, RAVEN_COLUMNS.subList(0, RAVEN_RELATIONS)).replace("number-position", "layout");
    }

    private static String pgmRule(List<String> flags) {
        return rule(flags, PGM_COLUMNS.subList(PGM_ATTRIBUTES, PGM_COLUMNS.size()));
    }

    private static String rule(List<String> flags, List<String> relations) {
        return flags.stream().filter(flag -> !relations.contains(flag)).collect(joining("-")) + " "
                + flags.stream().filter(relations::contains).collect(joining("-"));
    }

    private static Optional<StoredArray> array(ZipArchive zip, String key) throws IOException {
        String entry = key + ".npy";
        if (!zip.names().contains(entry)) {
            return Optional.empty();
        }
        if (zip.size(entry) > MAX_BYTES) {
            throw tooLarge();
        }
        try (InputStream in = zip.open(entry)) {
            Region file = Region.of(in.readAllBytes());
            return NpyHeader.read(file.stream()).array(file.size(), () -> file);
        }
    }

    private static boolean isWholeUpTo(double number, int most) {
        return number >= 0 && number <= most && number == (int) number;
    }

    private static InvalidInputException lacks(String key) {
        return new InvalidInputException("has no array of numbers called " + key);
    }

    private static InvalidInputException tooLarge() {
        return new InvalidInputException("holds over " + (MAX_BYTES >> 20) + " MB, which no puzzle does");
    }
}
