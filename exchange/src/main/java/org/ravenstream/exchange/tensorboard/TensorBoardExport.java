package org.ravenstream.exchange.tensorboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.ravenstream.puzzles.AtomicFile;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.runs.view.ScalarCurve;

/** Writes a run into a folder for TensorBoard, in place of its earlier export there. */
public final class TensorBoardExport {
    private TensorBoardExport() {}

    /** Returns what it wrote, in words. */
    public static String write(RunView run, Path folder) throws IOException {
        Map<String, ScalarCurve> curves = new RunTags(run).curves();
        if (curves.isEmpty()) {
            throw new InvalidInputException(
                    "'" + run.name() + "' has no loss, scalar or final figure yet; export it later");
        }
        String ending = ".ravenstream-"
                + Hashing.sha256().hashString(run.name(), UTF_8).toString().substring(0, 12);
        List<Path> earlier = earlierExports(folder, ending);
        // A TensorBoard that is running notices only a file with a later name.
        Instant now = Instant.now();
        Path file = Files.createDirectories(folder)
                .resolve(String.format(
                        Locale.ROOT, "events.out.tfevents.%d.%09d%s", now.getEpochSecond(), now.getNano(), ending));
        AtomicFile.write(file, out -> writeEvents(run, curves, now, new EventWriter(out)));
        for (Path old : earlier) {
            if (!old.equals(file)) {
                Files.deleteIfExists(old);
            }
        }
        return curves.values().stream().mapToLong(ScalarCurve::size).sum() + " points of " + curves.size()
                + (curves.size() == 1 ? " tag" : " tags");
    }

    /** TensorBoard takes all of a folder's files for one run. */
    private static List<Path> earlierExports(Path folder, String ending) throws IOException {
        if (!Files.exists(folder)) {
            return List.of();
        }
        if (!Files.isDirectory(folder)) {
            throw new InvalidInputException("--tensorboard: " + folder + " is a file; give a directory");
        }
        try (Stream<Path> all = Files.list(folder)) {
            List<Path> files = all.filter(Files::isRegularFile)
                    .filter(EventFolder::isEventFile)
                    .toList();
            if (!files.stream().allMatch(file -> file.toString().endsWith(ending))) {
                throw new InvalidInputException(
                        "--tensorboard: " + folder
                                + " has other event files, which TensorBoard would mix with this run's; give a new folder, such as one inside it");
            }
            return files;
        }
    }

    /** A run knows only how long it trained, so its times are made to end now. */
    private static void writeEvents(RunView run, Map<String, ScalarCurve> curves, Instant now, EventWriter writer)
            throws IOException {
        double end = now.toEpochMilli() / 1000.0;
        double start = end - run.curve().secondsAt(Long.MAX_VALUE);
        writer.version(end);
        writer.purge(0, end);
        for (Map.Entry<String, ScalarCurve> tag : curves.entrySet()) {
            ScalarCurve curve = tag.getValue();
            for (int i = 0; i < curve.size(); i++) {
                long step = curve.steps().get(i);
                writer.scalar(
                        tag.getKey(),
                        step,
                        curve.values().get(i),
                        start + run.curve().secondsAt(step));
            }
        }
    }
}
