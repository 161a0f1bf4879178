package org.ravenstream.exchange.importing;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.ravenstream.exchange.tensorboard.EventFile;
import org.ravenstream.exchange.tensorboard.EventFolder;
import org.ravenstream.puzzles.InvalidInputException;

/** One run's loss and scalars, from TensorBoard's event files. It remembers how far it has read each. */
final class EventScalars {
    private static final String NO_LOSS = "none";

    private final LossFile source;
    private final Map<Path, EventFile> known = new HashMap<>();

    EventScalars(LossFile source) {
        this.source = source;
    }

    static boolean areAt(Path path) {
        return Files.isDirectory(path) || (Files.isRegularFile(path) && EventFolder.isEventFile(path));
    }

    LossFile.Content read(boolean isGrowing) throws IOException {
        if (source.stepColumn().isPresent() || !source.where().isEmpty()) {
            throw new InvalidInputException(
                    source.path() + ": --step-column and --where do not apply to TensorBoard's files; leave them out");
        }
        List<String> notes = new ArrayList<>();
        List<EventFile> files = readFiles(isGrowing, notes);
        Map<String, TagHistory> tags = merge(files, notes);
        boolean isPurged = tags.values().stream().anyMatch(TagHistory::isPurged);
        tags.values().removeIf(TagHistory::isEmpty);
        if (tags.isEmpty()) {
            if (isGrowing) {
                return new LossFile.Content(List.of(), Map.of(), false, notes);
            }
            throw new InvalidInputException(source.path() + " has no scalars; check it, or give --follow to wait");
        }
        Optional<String> loss = lossAmong(List.copyOf(tags.keySet()));
        loss.ifPresent(tag -> notes.add("took losses from the tag " + LogNames.listed(List.of(tag))));
        List<LossFile.Point> losses =
                loss.map(tags::remove).map(TagHistory::points).orElse(List.of());
        loss.ifPresent(tag -> ScalarLimits.check(Importer.LOSS, losses));
        Map<String, Supplier<List<LossFile.Point>>> offered = Maps.transformValues(tags, tag -> tag::points);
        List<String> wanted = source.scalars().isEmpty() ? List.of(ScalarChoice.ALL) : source.scalars();
        return new LossFile.Content(
                losses,
                new ScalarChoice(source, wanted, isGrowing).take(offered, loss.orElse(""), notes),
                isPurged,
                notes);
    }

    /** Oldest first. */
    private List<EventFile> readFiles(boolean isGrowing, List<String> notes) throws IOException {
        List<Path> paths = Files.isDirectory(source.path()) ? filesOfOneRun(notes) : List.of(source.path());
        if (paths.isEmpty() && !isGrowing) {
            throw new InvalidInputException(source.path()
                    + " is a folder with no TensorBoard event files; give one that has them, or a CSV or JSON file");
        }
        known.keySet().retainAll(paths);
        List<EventFile> files = paths.stream()
                .map(path -> known.computeIfAbsent(path, EventFile::new))
                .toList();
        for (EventFile file : files) {
            file.readOn();
            if (file.endsInMidRecord() && !isGrowing) {
                notes.add("left out the last record of " + file.path().getFileName() + ", which is cut short");
            }
        }
        return files.stream()
                .sorted(Comparator.comparingDouble(EventFile::started))
                .toList();
    }

    /** The folder's own files, or else those of the only folder below it that has any. */
    private List<Path> filesOfOneRun(List<String> notes) throws IOException {
        Path root = source.path();
        Map<String, List<Path>> byFolder = new TreeMap<>();
        for (Path file : EventFolder.filesBelow(root)) {
            byFolder.computeIfAbsent(
                            Objects.toString(root.relativize(file).getParent(), ""), unused -> new ArrayList<>())
                    .add(file);
        }
        List<Path> own = byFolder.remove("");
        if (own != null) {
            if (!byFolder.isEmpty()) {
                notes.add("left out the other runs in " + LogNames.counted(byFolder.keySet()));
            }
            return own;
        }
        if (byFolder.size() > 1) {
            throw new InvalidInputException(
                    root + " has several runs, in " + LogNames.counted(byFolder.keySet())
                            + "; give --loss one of these folders. If they continue each other, import them in turn under one --name");
        }
        byFolder.keySet().forEach(folder -> notes.add("took the run in " + folder));
        return byFolder.values().stream().findFirst().orElse(List.of());
    }

    private Map<String, TagHistory> merge(List<EventFile> files, List<String> notes) {
        Map<String, TagHistory> tags = new TreeMap<>();
        Set<String> others = new TreeSet<>();
        for (EventFile file : files) {
            others.addAll(file.otherTags());
            for (EventFile.Entry entry : file.entries()) {
                if (entry instanceof EventFile.Logged logged) {
                    tags.computeIfAbsent(logged.tag(), tag -> new TagHistory(source.path(), tag))
                            .add(logged, file);
                } else if (entry instanceof EventFile.Purge purge && !tags.isEmpty()) {
                    tags.values().forEach(tag -> tag.purge(purge.fromStep()));
                    notes.add("a restart discards what was logged from step " + purge.fromStep() + " on");
                }
            }
        }
        noteTags(
                "steps go back or repeat, so later values replace earlier ones of ",
                Maps.filterValues(tags, TagHistory::hasReplaced).keySet(),
                notes);
        noteTags("left out what is no scalar: ", Sets.difference(others, tags.keySet()), notes);
        return tags;
    }

    private static void noteTags(String start, Set<String> tags, List<String> notes) {
        if (!tags.isEmpty()) {
            notes.add(start + LogNames.counted(tags));
        }
    }

    private Optional<String> lossAmong(List<String> tags) {
        Optional<String> wanted = source.lossColumn();
        if (wanted.filter(tags::contains).isPresent()) {
            return wanted;
        }
        if (wanted.filter(NO_LOSS::equals).isPresent()) {
            return Optional.empty();
        }
        List<String> candidates = wanted.map(name -> tags.stream()
                        .filter(tag -> LogNames.plain(tag).equals(LogNames.plain(name)))
                        .toList())
                .orElseGet(() -> LogNames.losses(tags));
        if (candidates.size() != 1) {
            throw new InvalidInputException(source.path() + ": it is unclear which of the tags "
                    + LogNames.counted(candidates.isEmpty() ? tags : candidates)
                    + " is the loss; give its name to --loss-column, or " + NO_LOSS + " for scalars alone");
        }
        return Optional.of(candidates.get(0));
    }
}
