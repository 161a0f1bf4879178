package org.ravenstream.exchange.archive;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ravenstream.coordinator.Retention;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.ZipArchive;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetMatrix;
import org.ravenstream.schemas.events.RunOrigin;
import org.ravenstream.schemas.events.StoredFile;

/**
 * A run's archive is a ZIP file of a header, an Avro container file for each topic, and the checkpoint files. A
 * sweep's has a header, and those entries in a folder for each run.
 */
final class ArchiveFormat {
    static final int OF_RUN = 1;
    static final int OF_SWEEP = 2;
    static final String HEADER = "archive.json";

    /** A key of the header. Archives from before there were scalars lack it, and that topic. */
    static final String HAS_SCALARS = "scalars";

    /** A key of a sweep's header. */
    static final String RUN_COUNT = "runs";

    static final ObjectMapper JSON = new ObjectMapper();

    /** A training split that cannot be generated again. */
    static final Topic<DatasetMatrix> SUPPLIED = Topics.matrices("train");

    private static final int MAX_HEADER_BYTES = 1 << 16;

    private ArchiveFormat() {}

    /** A folder's header, if this release knows its format. */
    static JsonNode header(ZipArchive zip, String folder) throws IOException {
        if (folder.isEmpty() && !zip.names().contains(HEADER)) {
            throw new InvalidInputException("is not a run's archive; give a file that raven archive wrote");
        }
        try (InputStream in = zip.open(folder + HEADER)) {
            JsonNode header = JSON.readTree(in.readNBytes(MAX_HEADER_BYTES));
            int format = header.path("format").asInt();
            if (format != OF_RUN && !(format == OF_SWEEP && folder.isEmpty())) {
                throw new InvalidInputException("has the format " + format + ", and this release reads " + OF_RUN
                        + " and " + OF_SWEEP + "; use a later release");
            }
            return header;
        }
    }

    /** By a run's place in its sweep, since its name is a user's text. */
    static String folderOf(int run) {
        return "runs/" + run + "/";
    }

    /** A run's results. What evaluators derive from them besides figures is made again. */
    static List<Topic<?>> resultsOf(Domain domain) {
        List<Topic<?>> topics = new ArrayList<>(List.of(Topics.PROGRESS, Topics.SCALARS));
        Task.about(domain).forEach(task -> topics.add(Topics.resultsOf(task)));
        topics.add(Topics.METRICS);
        return topics;
    }

    static String entryOf(Topic<?> topic) {
        return "topics/" + topic.name() + ".avro";
    }

    /** Without the run's id, which a restored run does not keep. */
    static String entryOf(StoredFile file) {
        return "checkpoints/" + file.getLocation().replaceFirst("^[^/]*/", "");
    }

    /** The weights that a run still needs, and with {@code hasState} also such optimiser states. */
    static List<StoredFile> filesOf(Run run, Predicate<StoredFile> hasState) {
        List<StoredFile> files = new ArrayList<>();
        List<StoredFile> states = new ArrayList<>();
        Stream.concat(
                        run.checkpoints().values().stream(),
                        run instanceof TrainedRun own ? own.latest().stream() : Stream.empty())
                .filter(saved -> !run.isThinned(saved.getStep()))
                .forEach(saved -> {
                    files.addAll(List.of(saved.getWeights(), saved.getAveraged()));
                    states.add(saved.getResumeState());
                });
        RunOrigin origin = run.request().getOrigin();
        if (origin != null) {
            files.addAll(List.of(origin.getWeights(), origin.getAveraged()));
            Optional.ofNullable(origin.getResumeState()).ifPresent(states::add);
        }
        Set<String> needed = Retention.of(run).needed();
        return Stream.concat(files.stream(), states.stream().filter(hasState))
                .filter(file -> needed.contains(file.getLocation()))
                .distinct()
                .toList();
    }
}
