package org.ravenstream.exchange.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.assertj.core.api.ThrowableAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.exchange.tensorboard.EventWriter;
import org.ravenstream.exchange.tensorboard.TensorBoardExport;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Figure;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.twin.Rehearsal;

class TensorBoardTest {
    private static final Map<String, String> EXPORTED = Map.of(
            "loss", "1=2.0 2=0.5",
            "c3", "1=7.0",
            "损失 =a", "3=0.0",
            "raven/generate/c3 (r)", "10=0.25");

    private final Rehearsal rehearsal = new Rehearsal();
    private final Importer importer = ImportedRuns.start(rehearsal, "mine");
    private final List<String> notes = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        rehearsal.close();
    }

    @Test
    @EnabledIfSystemProperty(
            named = "raven.torch",
            matches = ".+",
            disabledReason = "no Python with tensorboard is named")
    void tensorBoardReadsWhatWeWriteAndWeReadWhatItAndPyTorchWrite() throws Exception {
        RunView run = scoredRun();
        TensorBoardExport.write(run, folder.resolve("ours"));
        TensorBoardExport.write(run, folder.resolve("ours"));
        Process python = new ProcessBuilder(
                        System.getProperty("raven.torch"), "src/test/python/use_tensorboard.py", folder.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(python.getInputStream().readAllBytes(), UTF_8);
        assertThat(python.waitFor()).as(output).isZero();

        assertThat(new ObjectMapper().readValue(folder.resolve("read.json").toFile(), Object.class))
                .isEqualTo(EXPORTED);
        assertThat(read(folder.resolve("theirs")))
                .isEqualTo(Map.of(
                        "loss", "0=8.0 1=7.0 2=0.5",
                        "val_loss", "1=NaN",
                        "损失", "0=0.1",
                        "grad norm", "0=Infinity",
                        "tensor", "0=0.25 1=-5.0 2=6.0",
                        "own", "9=1.5"));
        assertThat(notes)
                .contains(
                        "took losses from the tag train/loss",
                        "left out the other runs in pair_a",
                        "left out what is no scalar: note/text_summary, weights");
    }

    @Test
    void anExportReplacesItselfAndNoOtherRun() throws IOException {
        RunView run = scoredRun();
        TensorBoardExport.write(run, folder);

        assertThat(TensorBoardExport.write(run, folder)).isEqualTo("5 points of 4 tags");
        assertThat(folder.toFile().list()).hasSize(1);
        assertThat(read(folder)).isEqualTo(EXPORTED);
        write("1", 0, "loss:1=1");
        assertRefused(() -> TensorBoardExport.write(run, folder), "has other event files");
        assertThat(folder.toFile().list()).hasSize(2);
    }

    @Test
    void aScalarNeverTakesAFiguresTag() throws IOException {
        importer.putScalar("raven/generate/c3 (r)", List.of(new LossFile.Point(10, 9, 0)));
        TensorBoardExport.write(scoredRun(), folder);

        assertThat(read(folder))
                .containsEntry("raven/generate/c3 (r)", "10=9.0")
                .containsEntry("raven-2/generate/c3 (r)", "10=0.25");
    }

    @Test
    void aRestartedJobsFilesGiveOneCurveInTheOrderOfTheirTimes() throws IOException {
        write("b", 100, "loss:1=1 loss:2=2 loss:3=3 lr:3=3 lr:3=4");
        write("a", 200, "loss:2=5");

        assertThat(read(folder)).isEqualTo(Map.of("loss", "1=1.0 2=5.0", "lr", "3=4.0"));
        assertThat(notes).contains("steps go back or repeat, so later values replace earlier ones of loss, lr");
    }

    @Test
    void followingTakesWholeRecordsAsTheyComeAndHonoursAPurge() throws IOException {
        Intake intake = new Intake(List.of(), Optional.of(source(folder)), new Intake.Following(true, 3));
        assertThat(intake.advance(importer, notes::add)).isTrue();
        byte[] all = events(100, "loss:1=1 lr:1=1 loss:2=2 lr:2=2");
        for (int size = 0; size <= all.length; size++) {
            Files.write(folder.resolve("events.out.tfevents.1"), Arrays.copyOf(all, size));
            assertThat(intake.advance(importer, notes::add)).isTrue();
        }
        assertThat(ImportedRuns.text(rehearsal.live().scalars(importer.run()).get("lr")))
                .isEqualTo("1=1.0 2=2.0");
        write("2", 200, "purge:2=0 loss:3=7");

        assertThat(intake.advance(importer, notes::add)).isFalse();
        RunView run = rehearsal.live().view(importer.run());
        assertThat(ImportedRuns.text(run.curve().asScalar())).isEqualTo("1=1.0 3=7.0");
        assertThat(ImportedRuns.text(run.scalars().get("lr"))).isEqualTo("1=1.0");
        assertThat(intake.problems()).isEmpty();
        assertThat(notes).noneMatch(note -> note.contains("cut short"));
    }

    @Test
    void aFileThatIsReplacedIsReadAfresh() throws IOException {
        EventScalars reader = new EventScalars(source(folder));
        write("1", 100, "loss:1=1");
        reader.read(true);
        write("1", 200, "loss:5=5 loss:6=6");

        assertThat(reader.read(true).points()).map(LossFile.Point::step).containsExactly(5L, 6L);
    }

    @Test
    void aRecordThatAKillHasCutIsLeftWithANote() throws IOException {
        byte[] all = events(0, "loss:1=1 loss:2=2");
        for (int size = events(0, "loss:1=1").length + 1; size < all.length; size++) {
            Path file = Files.write(folder.resolve("events.out.tfevents.1"), Arrays.copyOf(all, size));

            assertThat(read(file)).isEqualTo(Map.of("loss", "1=1.0"));
            assertThat(notes).contains("left out the last record of events.out.tfevents.1, which is cut short");
        }
    }

    @Test
    void anyChangedByteIsNoticed() throws IOException {
        byte[] clean = events(0, "loss:1=1 loss:2=2");
        for (int place = 0; place < clean.length; place++) {
            byte[] damaged = clean.clone();
            damaged[place] ^= 4;
            Path file = Files.write(folder.resolve("events.out.tfevents.1"), damaged);

            assertRefused(() -> read(file), "has a wrong checksum");
        }
    }

    @Test
    void severalRunsAreNeverMixed() throws IOException {
        assertRefused(() -> read(folder), "no TensorBoard event files");
        write(folder.resolve("version_0"), "1", 100, "loss:1=1 loss:2=2 loss:3=3");
        assertThat(read(folder)).containsOnlyKeys("loss");
        assertThat(notes).contains("took the run in version_0");

        write(folder.resolve("version_1"), "1", 0, "loss:1=1");
        assertRefused(() -> read(folder), "has several runs, in version_0, version_1");

        write(folder.resolve("version_0"), "2", 100.5, "loss:1=5");
        assertRefused(() -> read(folder.resolve("version_0")), "logged loss at the same time");

        write("1", 0, "loss:1=1 loss:2=1 loss:1=2 loss:2=2 loss:1=3 loss:2=3");
        assertRefused(() -> read(folder), "the steps of loss go back 2 times");
    }

    @Test
    void theLossIsChosenOrItsCandidatesAreNamed() throws IOException {
        write("1", 0, "d_loss:1=1 g_loss:1=2 lr:1=3");

        assertRefused(() -> read(folder), "which of the tags d_loss, g_loss is the loss");
        assertThat(read(new LossFile(folder, Optional.empty(), Optional.of("G loss"), Map.of(), List.of("lr"))))
                .isEqualTo(Map.of("loss", "1=2.0", "lr", "1=3.0"));
        assertThat(notes).contains("left out d_loss; --scalars takes them by name, or all");
        assertThat(read(new LossFile(folder, Optional.empty(), Optional.of("none"), Map.of())))
                .isEqualTo(Map.of("loss", "", "d_loss", "1=1.0", "g_loss", "1=2.0", "lr", "1=3.0"));
    }

    /** With a final figure, an unfinished one, and one of a single rule. */
    private RunView scoredRun() {
        importer.putScalars(Map.of(
                "loss", List.of(new LossFile.Point(1, 2, 0), new LossFile.Point(2, 0.5, 1)),
                "c3", List.of(new LossFile.Point(1, 7, 0)),
                "损失 =a", List.of(new LossFile.Point(3, 0, 0))));
        List<Figure> figures = List.of(Map.<String, String>of(), Map.of(BuiltIn.RULE, "3")).stream()
                .map(labels -> Figure.newBuilder()
                        .setName("c3")
                        .setLabels(labels)
                        .setValue(0.25)
                        .build())
                .toList();
        for (long step : List.of(10L, 20L)) {
            rehearsal
                    .log()
                    .publish(
                            Topics.METRICS,
                            new Metrics(
                                    "mine",
                                    "r",
                                    "generate",
                                    step,
                                    BuiltIn.CONSISTENCY,
                                    1,
                                    1,
                                    step == 10,
                                    false,
                                    null,
                                    figures));
        }
        rehearsal.live().catchUp();
        return rehearsal.live().view(importer.run());
    }

    private void write(String name, double start, String values) throws IOException {
        write(folder, name, start, values);
    }

    private static void write(Path run, String name, double start, String values) throws IOException {
        Files.write(Files.createDirectories(run).resolve("events.out.tfevents." + name), events(start, values));
    }

    /** Values such as {@code TAG:STEP=VALUE}, a second apart. */
    private static byte[] events(double start, String values) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        EventWriter writer = new EventWriter(out);
        writer.version(start);
        double time = start;
        for (String value : Splitter.on(' ').split(values)) {
            List<String> parts = Splitter.onPattern("[:=]").splitToList(value);
            long step = Long.parseLong(parts.get(1));
            if (parts.get(0).equals("purge")) {
                writer.purge(step, ++time);
            } else {
                writer.scalar(parts.get(0), step, Double.parseDouble(parts.get(2)), ++time);
            }
        }
        return out.toByteArray();
    }

    private static LossFile source(Path path) {
        return new LossFile(path, Optional.empty(), Optional.empty(), Map.of());
    }

    private Map<String, String> read(Path path) throws IOException {
        return read(source(path));
    }

    private Map<String, String> read(LossFile file) throws IOException {
        LossFile.Content content = file.read(false);
        notes.clear();
        notes.addAll(content.notes());
        return new TreeMap<>(Maps.transformValues(content.all(), ImportedRuns::text));
    }

    private static void assertRefused(ThrowableAssert.ThrowingCallable action, String cause) {
        assertThatThrownBy(action).isInstanceOf(InvalidInputException.class).hasMessageContaining(cause);
    }
}
