package org.ravenstream.lab.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.exchange.importing.LossFile;
import org.ravenstream.exchange.importing.LossFile.Point;
import org.ravenstream.puzzles.files.Hints;
import org.ravenstream.schemas.events.RunRequest;

/** The lines here are a stored format: later releases must read them the same. */
class LogJournalTest {
    private LogFolder folder;
    private LogJournal journal;

    @BeforeEach
    void open(@TempDir Path directory) throws IOException {
        folder = new LogFolder(directory, "log");
        journal = new LogJournal(folder);
        append("""
    {"open": {"protocol": 1, "model": "flow", "settings": {"per-rule": "8"}, "values": "raw", "train": null}}
    {"step": 1, "time": 5.0, "scalars": {"loss": 0.5, "lr": NaN}}
    {"step": 2, "time": 6.0, "scalars": {"loss": 0.4, "lr": 1.0}}
    {"step": 2, "matrices": {"file": "a.npy", "layout": null, "values": null}}
    {"step": 2, "matrices": {"file": "b.npy", "layout": null, "values": "shifted", "particles": 1}}
    """);
    }

    @Test
    void aLineCountsOnceItIsWholeAndOneThatWasCutNever() throws IOException {
        append("{\"step\": 3, \"scalars\": {\"loss\": 0.");
        assertThat(journal.scalars().get("loss")).hasSize(2);

        append("3}}\n{\"step\": 4, \"sca\n{\"step\": 5, \"scalars\": {\"loss\": 0.1}}\n");

        assertThat(journal.scalars().get("loss")).extracting(Point::step).containsExactly(1L, 2L, 3L, 5L);
    }

    @Test
    void aResumedScriptCutsBackOnlyWhatItLogsAgain() throws IOException {
        append("""
    {"open": {"protocol": 1, "model": null, "settings": {}, "values": "normalised"}}
    {"step": 1, "scalars": {"loss": 0.7}}
    {"step": 1, "matrices": {"file": "c.npy"}}
    """);

        assertThat(journal.scalars().get("loss"))
                .extracting(Point::step, Point::value)
                .containsExactly(tuple(1L, 0.7));
        assertThat(journal.scalars().get("lr")).extracting(Point::value).containsExactly(Double.NaN, 1.0);

        assertThat(journal.matrices().keySet())
                .extracting(
                        LogJournal.Saved::file,
                        saved -> journal.hintsFor(saved).values().orElseThrow())
                .containsExactly(tuple("c.npy", Hints.Values.NORMALISED), tuple("b.npy", Hints.Values.SHIFTED));
    }

    @Test
    void aLaterOpeningChangesOnlyWhatItSaysAndAMistakeCanBeCorrected() throws IOException {
        Files.writeString(folder.path().resolve("name"), "mine");
        append("{\"open\": {\"protocol\": 1, \"settings\": {\"sede\": \"1\"}}}\n");
        assertThatThrownBy(() -> LogPlan.of(folder, journal)).hasMessageContaining("sede");

        append("{\"open\": {\"protocol\": 1, \"settings\": {\"seed\": \"1\"}}}\n");

        RunRequest request = LogPlan.of(folder, journal).request();
        assertThat(request.getModel()).isEqualTo("flow");
        assertThat(request.getSettings()).containsEntry("per-rule", "8").containsEntry("seed", "1");
    }

    @Test
    void aSeriesPastTheLimitIsThinnedAndNotRefused() throws IOException {
        append(IntStream.rangeClosed(0, LossFile.MAX_POINTS)
                .mapToObj(step -> "{\"step\":" + step + ",\"scalars\":{\"n\":1}}\n")
                .collect(Collectors.joining()));

        List<Point> points = journal.scalars().get("n");

        assertThat(points.size()).isEqualTo(LossFile.MAX_POINTS / 2 + 1);
        assertThat(points.get(points.size() - 1).step()).isEqualTo(LossFile.MAX_POINTS);
    }

    private void append(String text) throws IOException {
        Files.writeString(folder.journal(), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        journal.readOn();
    }
}
