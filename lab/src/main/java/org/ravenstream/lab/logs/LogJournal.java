package org.ravenstream.lab.logs;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.math.IntMath;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.exchange.importing.LossFile;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.Hints;

/**
 * What stands of a log's lines. A later line for a name and step replaces an earlier one. The first line for a name after
 * the log is opened again also drops that name's later steps, as a script that resumes needs.
 */
public final class LogJournal {
    /** Raise this, and the package's, when the journal or a call changes so that the other side could not follow. */
    public static final int PROTOCOL = 1;

    private static final ObjectReader LINES = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build()
            .readerFor(Line.class);

    /** What a script says of its run, and of how to read its arrays. Its training set, if it gives one, is a file. */
    public record Opening(
            int protocol,
            @Nullable String model,
            Map<String, String> settings,
            @Nullable Saved train,
            @Nullable String layout,
            @Nullable String values) {}

    /** An array in the log's folder. Only answers to puzzles have particles. */
    public record Saved(
            String file,
            @Nullable String layout,
            @Nullable String values,
            @Nullable Integer particles) {}

    private record Line(
            @Nullable Opening open,
            long step,
            double time,
            @Nullable Map<String, Double> scalars,
            @Nullable Saved matrices) {}

    private final Path path;
    private final Map<String, NavigableMap<Long, LossFile.Point>> scalars = new LinkedHashMap<>();
    private final NavigableMap<Long, Saved> samples = new TreeMap<>();
    private final NavigableMap<Long, Saved> completions = new TreeMap<>();
    private final Set<Object> touched = Sets.newIdentityHashSet();
    private final List<Opening> openings = new ArrayList<>();
    private long bytesRead;

    public LogJournal(LogFolder folder) {
        path = folder.journal();
    }

    /** Takes the whole lines that have come since, and says whether there were any. */
    public boolean readOn() throws IOException {
        long before = bytesRead;
        try (InputStream in = new BufferedInputStream(Files.newInputStream(path))) {
            in.skipNBytes(bytesRead);
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            for (int next = in.read(); next >= 0; next = in.read()) {
                line.write(next);
                if (next == '\n') {
                    take(line.toByteArray());
                    bytesRead += line.size();
                    line.reset();
                }
            }
        }
        return bytesRead > before;
    }

    private void take(byte[] text) throws IOException {
        Line line;
        try {
            line = LINES.readValue(text);
        } catch (JsonProcessingException cutShort) {
            return; // By a full disk or a kill, so its call never returned as saved.
        }
        if (line.open() != null) {
            openings.add(line.open());
            touched.clear();
        }
        if (line.scalars() != null) {
            line.scalars()
                    .forEach((name, value) -> put(
                            scalars.computeIfAbsent(name, unused -> new TreeMap<>()),
                            line.step(),
                            new LossFile.Point(line.step(), value, line.time())));
        }
        if (line.matrices() != null) {
            put(line.matrices().particles() == null ? samples : completions, line.step(), line.matrices());
        }
    }

    private <V> void put(NavigableMap<Long, V> series, long step, V value) {
        if (touched.add(series)) {
            series.tailMap(step).clear();
        }
        series.put(step, value);
    }

    public long bytesRead() {
        return bytesRead;
    }

    /** Oldest first. There is none for a moment after a script has made the file. */
    public List<Opening> openings() {
        return Collections.unmodifiableList(openings);
    }

    /** What a script leaves unsaid stays as it was. */
    <T> Optional<T> lastSaid(Function<Opening, @Nullable T> part) {
        return Lists.reverse(openings).stream()
                .flatMap(opening -> Stream.ofNullable(part.apply(opening)))
                .findFirst();
    }

    /** An array's own hints stand, unless they are misspelt and the log has others. */
    public Hints hintsFor(Saved array) {
        Optional<String> layout = lastSaid(Opening::layout);
        Optional<String> values = lastSaid(Opening::values);
        try {
            return Hints.ofArray(
                    Optional.ofNullable(array.layout()).or(() -> layout),
                    Optional.ofNullable(array.values()).or(() -> values));
        } catch (InvalidInputException misspelt) {
            if (layout.isEmpty() && values.isEmpty()) {
                throw misspelt;
            }
            return Hints.ofArray(layout, values);
        }
    }

    /** The samples and the answers of the last step that has each. */
    public Stream<Saved> newest() {
        return Stream.of(samples, completions)
                .filter(series -> !series.isEmpty())
                .map(series -> series.lastEntry().getValue());
    }

    public Map<String, List<LossFile.Point>> scalars() {
        return Maps.transformValues(scalars, LogJournal::withinLimit);
    }

    /** A longer series keeps every second point, then every fourth, so that the choice seldom changes as it grows. */
    private static List<LossFile.Point> withinLimit(NavigableMap<Long, LossFile.Point> series) {
        List<LossFile.Point> points = List.copyOf(series.values());
        int stride =
                IntMath.ceilingPowerOfTwo(IntMath.divide(points.size(), LossFile.MAX_POINTS, RoundingMode.CEILING));
        return Lists.partition(points, stride).stream()
                .map(group -> group.get(0))
                .toList();
    }

    /** Samples and answers, each with its step. */
    public Map<Saved, Long> matrices() {
        Map<Saved, Long> steps = new LinkedHashMap<>();
        Stream.of(samples, completions).forEach(series -> series.forEach((step, saved) -> steps.put(saved, step)));
        return steps;
    }
}
