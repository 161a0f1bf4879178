package org.ravenstream.exchange.archive;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.ZipArchive;
import org.ravenstream.runs.state.Runs;

/** The archives of a sweep's runs, from one file that has been read through. Each run's name starts with the sweep's. */
public record SweepArchive(String name, List<Archive> runs) implements ArchiveFile {
    private static final int MAX_CLASHES_LISTED = 3;

    static SweepArchive read(Path path, ZipArchive zip, JsonNode header) throws IOException {
        String name = header.path("name").asText();
        List<Archive> runs = new ArrayList<>();
        for (int i = 0; i < header.path(ArchiveFormat.RUN_COUNT).asInt(); i++) {
            runs.add(new Archive(path, zip, ArchiveFormat.folderOf(i)));
        }
        checkArgument(!runs.isEmpty(), "it has no runs");
        checkArgument(runs.stream().allMatch(run -> run.name().startsWith(name + "/")), "a run is not the sweep's");
        checkArgument(runs.stream().map(Archive::name).distinct().count() == runs.size(), "two runs have one name");
        return new SweepArchive(name, List.copyOf(runs));
    }

    @Override
    public Map<String, Archive> runsUnder(String sweep) {
        Map<String, Archive> named = new LinkedHashMap<>();
        runs.forEach(run -> named.put(sweep.replaceFirst("/$", "") + run.name().substring(name.length()), run));
        return named;
    }

    /**
     * The runs that a log still lacks, by name, with their checkpoints verified. It refuses them all if one's name is
     * taken by any run but its own copy, which an earlier restore of this file has left.
     *
     * @param throwIfStopped called between runs, since their checkpoints may take minutes to read
     */
    public Map<String, Archive> missingFrom(Runs log, String sweep, Runnable throwIfStopped) throws IOException {
        Map<String, Archive> missing = new LinkedHashMap<>();
        List<String> taken = new ArrayList<>();
        runsUnder(sweep)
                .forEach((wanted, archive) -> log.named(wanted)
                        .ifPresentOrElse(
                                run -> {
                                    if (!archive.isSourceOf(run)) {
                                        taken.add("'" + wanted + "'");
                                    }
                                },
                                () -> missing.put(wanted, archive)));
        if (!taken.isEmpty()) {
            int listed = Math.min(taken.size(), MAX_CLASHES_LISTED);
            throw new InvalidInputException("there is already a run " + String.join(", ", taken.subList(0, listed))
                    + (taken.size() > listed ? " and " + (taken.size() - listed) + " more" : "")
                    + ", so nothing was restored; give the sweep another --name");
        }
        for (Archive archive : missing.values()) {
            throwIfStopped.run();
            archive.verifyFiles();
        }
        return missing;
    }
}
