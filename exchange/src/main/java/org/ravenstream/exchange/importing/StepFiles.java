package org.ravenstream.exchange.importing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ravenstream.models.family.ForeignWeights;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.ArrayFile;

/**
 * Files that each belong to a training step: one file, a folder with steps in the names of its files or folders, or a
 * pattern such as {@code out/samples_{step}.npy}.
 *
 * @param flag what the user gave it to
 * @param step of a single file; otherwise its name or its folder's must say it
 */
public record StepFiles(String flag, Path path, Optional<Long> step) {
    public static final int MAX_STEPS = 2000;

    private static final String HOLE = "{step}";

    /** Of the files in a checkpoint's folder, Hugging Face's libraries keep the network in these. */
    private static final List<String> NETWORKS = List.of("model.safetensors", "pytorch_model.bin");

    /** Accelerate saves a further network, such as an average, under these names. */
    private static final Pattern SECOND_NETWORK = Pattern.compile("((pytorch_)?model|custom_checkpoint)_\\d+\\..*");

    private record Found(Path file, Optional<Long> step) {}

    public StepFiles {
        if (step.isPresent() && (isPattern(path) || Files.isDirectory(path))) {
            throw new InvalidInputException(
                    "--step applies to single files, and " + path + " is not one; leave it out");
        }
    }

    /** The files that are there now, by step. */
    public NavigableMap<Long, Path> list() throws IOException {
        NavigableMap<Long, Path> files = new TreeMap<>();
        if (isPattern(path)) {
            for (Found found : matches()) {
                add(files, found.step().orElseThrow(), found.file());
            }
        } else if (Files.isRegularFile(path)) {
            files.put(step.orElseGet(this::stepOfSingleFile), path);
        } else {
            for (Path entry : seriesIn(path)) {
                Optional<Path> file = Files.isDirectory(entry) ? fileIn(entry) : Optional.of(entry);
                file.ifPresent(found -> add(files, stepIn(nameOf(entry)), found));
            }
        }
        return files;
    }

    private long stepOfSingleFile() {
        Path named = StepNames.stepIn(nameOf(path)).isEmpty() && path.getParent() != null ? path.getParent() : path;
        // A folder that is only a number may be a job's or a trial's.
        boolean saysIt = StepNames.marksItsStep(nameOf(named)) || StepNames.isOnlyANumber(nameOf(path));
        if (!saysIt
                || StepNames.isUnclear(nameOf(named))
                || StepNames.stepIn(nameOf(named)).isEmpty()) {
            throw new InvalidInputException(
                    flag + ": the name " + path + " does not say which step it is of; give --step N");
        }
        return stepIn(nameOf(named));
    }

    private long stepIn(String name) {
        if (StepNames.isUnclear(name)) {
            throw ambiguous("the name " + name + " has several numbers, or parts of one, that could be its step");
        }
        return StepNames.stepIn(name).orElseThrow();
    }

    /** A folder's array files and checkpoints' folders that have steps. They must all be of one series. */
    private List<Path> seriesIn(Path folder) throws IOException {
        Map<String, List<Path>> byForm = entriesOf(folder).stream()
                .filter(entry -> StepNames.stepIn(nameOf(entry)).isPresent())
                .filter(entry -> Files.isDirectory(entry)
                        ? StepNames.marksItsStep(nameOf(entry))
                                && !nameOf(entry).startsWith("tmp")
                        : ArrayFile.isNamedSo(entry))
                .collect(Collectors.groupingBy(
                        entry -> StepNames.formOf(nameOf(entry)), TreeMap::new, Collectors.toList()));
        List<List<Path>> series = new ArrayList<>();
        for (List<Path> alike : byForm.values()) {
            if (byForm.size() == 1 || mayHoldArrays(alike.get(0))) {
                series.add(alike);
            }
        }
        if (series.size() > 1) {
            throw ambiguous(nameOf(series.get(0).get(0)) + " and "
                    + nameOf(series.get(1).get(0)) + " are not named alike");
        }
        return series.isEmpty() ? List.of() : series.get(0);
    }

    /** Scripts save their own scores beside their samples. A file that cannot be read may just be half-written. */
    private static boolean mayHoldArrays(Path entry) throws IOException {
        try {
            return Files.isDirectory(entry)
                    ? entriesOf(entry).stream().anyMatch(ArrayFile::isNamedSo)
                    : ArrayFile.open(entry).arrays().values().stream()
                            .anyMatch(array -> array.shape().size() > 1);
        } catch (InvalidInputException | NoSuchFileException unreadable) {
            return true;
        }
    }

    private Optional<Path> fileIn(Path checkpoint) throws IOException {
        List<Path> entries = entriesOf(checkpoint);
        List<Path> arrays = entries.stream().filter(ArrayFile::isNamedSo).toList();
        Optional<Path> average = entries.stream()
                .filter(entry -> ForeignWeights.isAverage(nameOf(entry))
                        || SECOND_NETWORK.matcher(nameOf(entry)).matches())
                .findFirst();
        Optional<Path> network = NETWORKS.stream()
                .map(checkpoint::resolve)
                .filter(arrays::contains)
                .findFirst();
        if (average.isPresent() && !arrays.equals(List.of(average.get()))) {
            throw ambiguous(average.get() + " may hold averaged weights, apart from the raw ones");
        }
        if (network.isEmpty() && arrays.size() > 1) {
            throw ambiguous(arrays.get(0) + " and " + arrays.get(1) + " could both be meant");
        }
        return network.or(() -> arrays.stream().findFirst());
    }

    /** Follows the pattern down, one name at a time. */
    private List<Found> matches() throws IOException {
        List<Found> reached =
                List.of(new Found(Objects.requireNonNullElse(path.getRoot(), Path.of("")), Optional.empty()));
        for (Path name : path) {
            List<Found> below = new ArrayList<>();
            for (Found parent : reached) {
                below.addAll(
                        isPattern(name) || name.toString().contains("*")
                                ? matchesIn(parent, name)
                                : List.of(new Found(parent.file().resolve(name), parent.step())));
            }
            reached = below;
        }
        return reached.stream()
                .filter(found -> Files.isRegularFile(found.file()))
                .toList();
    }

    private static List<Found> matchesIn(Found folder, Path name) throws IOException {
        Pattern pattern = Pattern.compile((name.toString().startsWith("*") ? "(?!\\.)" : "")
                + Pattern.quote(name.toString())
                        .replace("*", "\\E.*\\Q")
                        .replace(HOLE, "\\E" + StepNames.NUMBER + "\\Q"));
        List<Found> found = new ArrayList<>();
        for (Path entry : entriesOf(folder.file())) {
            Matcher match = pattern.matcher(nameOf(entry));
            if (match.matches()) {
                Set<Long> steps = folder.step().stream().collect(Collectors.toCollection(HashSet::new));
                IntStream.range(0, match.groupCount() / 2)
                        .forEach(hole -> steps.add(StepNames.valueOf(match, 2 * hole + 1)));
                if (steps.size() <= 1) {
                    found.add(new Found(entry, steps.stream().findFirst()));
                }
            }
        }
        return found;
    }

    private static List<Path> entriesOf(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (NoSuchFileException | NotDirectoryException notYetOrNoLonger) {
            return List.of();
        }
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

    private InvalidInputException ambiguous(String cause) {
        return new InvalidInputException(flag + ": " + cause + "; give the files' path with " + HOLE
                + " in it and * for what varies, such as 'out/x_" + HOLE + "_*.npy', or --step for one file");
    }

    private static boolean isPattern(Path path) {
        return path.toString().contains(HOLE);
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }
}
