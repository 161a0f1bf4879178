package org.ravenstream.exchange.importing;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.ArrayFile;

/**
 * Files that each belong to a training step: one file, a folder with steps in its files' names, or a pattern such as
 * {@code out/samples_{step}.npy}.
 *
 * @param flag what the user gave it to
 * @param step of a single file; otherwise its name's, or 0
 */
public record StepFiles(String flag, Path path, Optional<Long> step) {
    public static final int MAX_STEPS = 2000;

    private static final String HOLE = "{step}";
    private static final String NUMBER = "(?<!\\d)(\\d{1,15})(k(?![a-z]))?(?!\\d)";
    private static final Pattern ANY = Pattern.compile(NUMBER, Pattern.CASE_INSENSITIVE);
    private static final Pattern MARKED =
            Pattern.compile("(?:step|iter|iteration)[-_= ]?" + NUMBER, Pattern.CASE_INSENSITIVE);

    /** After a step's digits, these may be more of it: 1.5k, 10_000, 1e5, 1M. */
    private static final Pattern UNCLEAR_END = Pattern.compile("(?i)[._,e]\\d|m(?![a-z])");

    public StepFiles {
        if (step.isPresent() && (isPattern(path) || Files.isDirectory(path))) {
            throw new InvalidInputException(
                    "--step applies to single files, and " + path + " is not one; leave it out");
        }
    }

    /** The files that are there now, by step. */
    public NavigableMap<Long, Path> list() throws IOException {
        NavigableMap<Long, Path> files = new TreeMap<>();
        Path folder = isPattern(path) ? path.resolveSibling("") : path;
        if (!isPattern(path) && Files.isRegularFile(path)) {
            files.put(step.or(() -> plainStep(MARKED, nameOf(path))).orElse(0L), path);
        } else if (Files.isDirectory(folder)) {
            try (Stream<Path> entries = Files.list(folder)) {
                entries.filter(Files::isRegularFile)
                        .sorted()
                        .forEach(file -> stepOf(file).ifPresent(found -> add(files, found, file)));
            }
        }
        if (!isPattern(path)) {
            checkNamedAlike(files.values());
        }
        return files;
    }

    /** Otherwise the 16 of model_fp16.pt would pass for a step. */
    private void checkNamedAlike(Collection<Path> files) {
        Map<String, String> byForm = new TreeMap<>();
        files.stream()
                .map(StepFiles::nameOf)
                .filter(name -> !MARKED.matcher(name).find())
                .forEach(name -> byForm.put(
                        ANY.matcher(name.replaceFirst("\\.\\w+$", "")).replaceAll(""), name));
        if (byForm.size() > 1) {
            throw ambiguous(String.join(" and ", Iterables.limit(byForm.values(), 2)) + " are not named alike");
        }
    }

    private Optional<Long> plainStep(Pattern pattern, String name) {
        Matcher matcher = pattern.matcher(name);
        if (matcher.find() && UNCLEAR_END.matcher(name.substring(matcher.end())).lookingAt()) {
            throw ambiguous("it is unclear where the step ends in the name " + name);
        }
        return firstMatch(matcher.reset());
    }

    private void add(Map<Long, Path> files, long found, Path file) {
        Path other = files.put(found, file);
        if (other != null) {
            throw ambiguous(other + " and " + file + " are both of step " + found);
        }
        if (files.size() > MAX_STEPS) {
            throw new InvalidInputException(
                    flag + ": " + path + " has over " + MAX_STEPS + " steps; link some of them into another folder");
        }
    }

    private Optional<Long> stepOf(Path file) {
        String name = nameOf(file);
        if (isPattern(path)) {
            String pattern = Pattern.quote(nameOf(path)).replace(HOLE, "\\E" + NUMBER + "\\Q");
            return firstMatch(Pattern.compile("^" + pattern + "$").matcher(name));
        }
        if (!ArrayFile.isNamedSo(file)) {
            return Optional.empty();
        }
        return plainStep(MARKED, name).or(() -> {
            if (ANY.matcher(name).results().count() > 1) {
                throw ambiguous("the name " + name + " has several numbers that could be its step");
            }
            return plainStep(ANY, name);
        });
    }

    private static Optional<Long> firstMatch(Matcher matcher) {
        return matcher.results()
                .findFirst()
                .map(match -> Long.parseLong(match.group(1)) * (match.group(2) == null ? 1 : 1000));
    }

    private InvalidInputException ambiguous(String cause) {
        return new InvalidInputException(flag + ": " + cause + "; give the files' name with " + HOLE
                + " in it, such as 'out/x_" + HOLE + ".npy', or --step for one file");
    }

    private static boolean isPattern(Path path) {
        return nameOf(path).contains(HOLE);
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }
}
