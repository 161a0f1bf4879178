package org.ravenstream.exchange.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ravenstream.coordinator.Coordinator;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.exchange.archive.Archive;
import org.ravenstream.exchange.archive.ArchiveWriter;
import org.ravenstream.exchange.archive.Restorer;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.store.DirectoryStore;
import org.ravenstream.runs.view.FigureRow;
import org.ravenstream.runs.view.Results;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.ScalarPoints;
import org.ravenstream.twin.Rehearsal;

class ScalarsTest {
    private final Rehearsal rehearsal = new Rehearsal();
    private final Importer importer = ImportedRuns.start(rehearsal, "mine");

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        rehearsal.close();
    }

    @Test
    void onlyWhatIsNewIsWritten() {
        importer.putScalar("lr", points("0=NaN 1=-Infinity"));
        importer.putScalar("lr", points("0=NaN 1=-Infinity"));
        importer.putScalars(Map.of("lr", points("0=NaN")), false);
        importer.putScalar("lr", List.of());
        importer.putScalar("lr", points("0=NaN 1=-Infinity 5=2"));

        assertThat(rehearsal.read(Topics.SCALARS))
                .extracting(ScalarPoints::getSteps)
                .containsExactly(List.of(0L, 1L), List.of(5L));
        assertThat(scalars(importer.run())).isEqualTo(Map.of("lr", "0=NaN 1=-Infinity 5=2.0"));
    }

    @Test
    void aResumedScriptGivesOneCurveAndLeavesEarlierViewsAlone() {
        importer.putScalars(Map.of("a", points("1=1 2=2 3=3 4=4"), "b", points("4=4")));
        var before = rehearsal.live().scalars(importer.run());

        importer.putScalar("a", points("1=1 2=2 3=7"));
        assertThat(scalars(importer.run())).isEqualTo(Map.of("a", "1=1.0 2=2.0 3=7.0", "b", "4=4.0"));
        importer.putScalar("a", points("2=8 9=9"));

        assertThat(scalars(importer.run())).containsEntry("a", "1=1.0 2=8.0 9=9.0");
        assertThat(ImportedRuns.text(before.get("a"))).isEqualTo("1=1.0 2=2.0 3=3.0 4=4.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"loss", "val_loss"})
    void aSeriesThatHasGoneBackCutsItsCurveOnce(String name) {
        importer.putScalar(name, points("1=1 2=2 3=3"));
        importer.putScalar(name, points("1=1 2=2"));
        long revision = rehearsal.live().view(importer.run()).revision();
        importer.putScalar(name, points("1=1 2=2"));

        assertThat(rehearsal.live().view(importer.run()).revision()).isEqualTo(revision);
        assertThat(FigureRow.ofTraining(rehearsal.live().view(importer.run())))
                .map(FigureRow::step)
                .containsExactly(1L, 2L);
    }

    @Test
    void compactionChangesNoCurve() {
        RandomGenerator random = Seeds.random(1);
        List<LossFile.Point> series = new ArrayList<>();
        for (int round = 0; round < 200; round++) {
            series.subList(Math.max(0, series.size() - random.nextInt(4)), series.size())
                    .clear();
            for (int more = random.nextInt(3); more >= 0; more--) {
                series.add(new LossFile.Point(series.size(), round, Double.NaN));
            }
            importer.putScalar("a", series);
        }
        Map<String, ScalarPoints> newest = new LinkedHashMap<>();
        for (ScalarPoints batch : rehearsal.read(Topics.SCALARS)) {
            newest.remove(Topics.SCALARS.key().apply(batch));
            newest.put(Topics.SCALARS.key().apply(batch), batch);
        }
        Results compacted = new Results();
        newest.values().forEach(compacted::apply);

        assertThat(newest).hasSizeLessThan(150);
        assertThat(compacted.scalars(importer.run()).get("a").values().asList())
                .isEqualTo(series.stream().map(LossFile.Point::value).toList());
    }

    @Test
    void aLongSeriesGoesInSeveralRecords() {
        importer.putScalar("a", rising(25_000));

        assertThat(rehearsal.read(Topics.SCALARS))
                .extracting(ScalarPoints::getAfterStep)
                .containsExactly(-1L, 9_999L, 19_999L);
        assertThat(rehearsal.live().scalars(importer.run()).get("a").size()).isEqualTo(25_000);
    }

    @Test
    void theLossIsTheRunsCurveAndOtherNamesAreMarkedAsLogged() {
        importer.putScalars(Map.of("loss", points("1=2"), "c3", points("1=3"), "损失 /=🙂", points("2=4")));

        assertThat(FigureRow.ofTraining(rehearsal.live().view(importer.run())))
                .map(row -> row.name() + row.labels() + row.step() + "=" + row.value())
                .containsExactly("loss{}1=2.0", "c3{source=logged}1=3.0", "损失 /=🙂{source=logged}2=4.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "two\nlines", "\u001b[2J", "half \ud83d"})
    void aNameThatIsNotTextIsRefusedAndNothingIsWritten(String name) {
        assertRefused(Map.of("good", points("1=1"), "loss", points("1=1"), name, points("1=1")), "name");
    }

    @Test
    void limitsAndDisorderAreRefused() {
        assertRefused(Map.of("x".repeat(201), points("1=1")), "over 200 characters");
        assertRefused(Map.of("a", points("2=1 2=1")), "'a' has the step 2 out of order");
        assertRefused(Map.of("loss", points("-1=1")), "'loss' has the step -1 out of order");
        assertRefused(Map.of("a", rising(1_000_001)), "'a' has over 1000000 points");
        assertRefused(
                Maps.toMap(IntStream.rangeClosed(0, 1000).mapToObj(i -> "n" + i).toList(), name -> points("1=1")),
                "'mine' would have over 1000 scalars");
    }

    @Test
    void aMalformedBatchIsSkipped() {
        importer.putScalar("a", points("1=1"));
        rehearsal.log().publish(Topics.SCALARS, new ScalarPoints("mine", "a", -1L, List.of(2L, 1L), List.of(1.0, 1.0)));
        rehearsal.log().publish(Topics.SCALARS, new ScalarPoints("mine", "b", -1L, List.of(1L), List.of()));
        rehearsal.live().catchUp();

        assertThat(scalars(importer.run())).isEqualTo(Map.of("a", "1=1.0"));
    }

    @Test
    void anArchiveKeepsThemAndMissesThemIfTheyAreLost() throws IOException {
        importer.putScalar("train/lr", points("1=1 2=2 3=3"));
        importer.putScalar("train/lr", points("1=1 2=NaN"));
        ImportedRuns.start(rehearsal, "other").putScalar("theirs", points("1=1"));
        Path file = folder.resolve("mine.zip");
        ArchiveWriter.write(rehearsal.log(), "mine", Optional.empty(), file);

        Run restored = new Restorer(rehearsal.log(), rehearsal.live(), DirectoryStore.open(folder.resolve("store")))
                .restore(Archive.open(file), "again", metrics -> false);

        assertThat(scalars(restored)).isEqualTo(Map.of("train/lr", "1=1.0 2=NaN"));
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            Files.delete(zip.getPath("topics/scalars.avro"));
        }
        assertThatThrownBy(() -> Archive.open(file)).hasMessageContaining("truncated or damaged");
    }

    @Test
    void deletingARunErasesItsScalarsAlone() throws IOException {
        importer.putScalar("train/lr", points("1=1"));
        ImportedRuns.start(rehearsal, "other").putScalar("train/lr", points("1=1"));
        rehearsal.publish(RunEvents.deleted("mine"));
        rehearsal.start(new Coordinator(rehearsal.log(), DirectoryStore.open(folder), List.of()), Role.COORDINATOR);

        Map<String, Boolean> isErased = new HashMap<>();
        try (LogReader reader = rehearsal.log().viewer()) {
            reader.onRecord(Topics.SCALARS, record -> isErased.put(record.key(), record.value() == null));
            rehearsal.await("a tombstone", () -> {
                reader.catchUp();
                return isErased.containsValue(true);
            });
        }

        assertThat(isErased).isEqualTo(Map.of("mine/train/lr/-1", true, "other/train/lr/-1", false));
    }

    private void assertRefused(Map<String, List<LossFile.Point>> scalars, String cause) {
        assertThatThrownBy(() -> importer.putScalars(scalars))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(cause);
        assertThat(rehearsal.read(Topics.SCALARS)).isEmpty();
        assertThat(rehearsal.read(Topics.PROGRESS)).isEmpty();
    }

    private Map<String, String> scalars(Run run) {
        return Maps.transformValues(rehearsal.live().scalars(run), ImportedRuns::text);
    }

    private static List<LossFile.Point> rising(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new LossFile.Point(i, i, Double.NaN))
                .toList();
    }

    private static List<LossFile.Point> points(String pairs) {
        return Splitter.on(' ')
                .splitToStream(pairs)
                .map(Splitter.on('=')::splitToList)
                .map(pair ->
                        new LossFile.Point(Long.parseLong(pair.get(0)), Double.parseDouble(pair.get(1)), Double.NaN))
                .toList();
    }
}
