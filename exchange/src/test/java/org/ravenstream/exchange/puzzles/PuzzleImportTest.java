package org.ravenstream.exchange.puzzles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.Closer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.embedded.broker.Broker;
import org.ravenstream.embedded.broker.Ports;
import org.ravenstream.embedded.registry.RegistryServer;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.IRavenSpec;
import org.ravenstream.puzzles.generator.ImportedSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.iraven.Configuration;
import org.ravenstream.puzzles.pictures.Pictures;
import org.ravenstream.runs.datasets.DatasetRequests;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.runs.datasets.PuzzleEvents;
import org.ravenstream.runs.datasets.PuzzleRenderer;
import org.ravenstream.runs.datasets.PuzzleSplit;
import org.ravenstream.runs.datasets.PuzzleWriter;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetEvent;
import org.ravenstream.schemas.events.DatasetPuzzle;
import org.ravenstream.schemas.events.SplitSeal;
import org.ravenstream.twin.MemoryLog;

class PuzzleImportTest {
    private final List<String> skipped = new ArrayList<>();
    private final Closer servers = Closer.create();
    private EventLog log = new MemoryLog();

    @TempDir
    Path folder;

    /** For the test of a guarantee. */
    private void useARealBroker() throws IOException {
        Ports ports = Ports.ANY.orFree();
        servers.register(new Broker(Files.createDirectory(folder.resolve("broker")), ports)::close);
        LogConfig config = new LogConfig(ports.bootstrap(), ports.registryAddress(), "test");
        servers.register(new RegistryServer(config)::close);
        log = KafkaLog.connect(config);
    }

    @AfterEach
    void stop() throws IOException {
        log.close();
        servers.close();
    }

    @Test
    void aFolderAZipAndATarAsPeopleMakeThemGiveTheSamePuzzles() throws IOException {
        Map<String, byte[]> files = raven(0, 20);
        Map<String, byte[]> messy = new HashMap<>(
                Map.of("__MACOSX/center_single/._RAVEN_0_train.npz", new byte[9], "notes.txt", new byte[1]));
        files.forEach((name, content) -> messy.put("./my test data/" + name, content));
        List<String> ids = List.of(
                take(PuzzleFiles.folder(folder.resolve("plain"), files)),
                take(Files.write(folder.resolve("messy.ZIP"), PuzzleFiles.zip(messy))),
                take(Files.write(folder.resolve("messy.tar.gz"), PuzzleFiles.tarGz(messy))));

        assertThat(skipped).isEmpty();
        assertThat(Datasets.read(log).imported().get("plain")).isEqualTo(new ImportedSpec(ids.get(0), 12, 4, 4));
        assertThat(ids.stream().map(this::seals).distinct()).hasSize(1);
        try (PuzzleSplit test = open(ids.get(2), Split.TEST)) {
            DatasetPuzzle last = test.get(3);
            assertThat(List.of(last.getSource(), last.getGroup(), last.getTarget()))
                    .isEqualTo(List.of("my test data/distribute_four/RAVEN_9_test.npz", "2x2", 1));
            assertThat(new PuzzleRenderer(PuzzleFiles.SIDE).picturesOf(last).pixels())
                    .startsWith(9, 10, 11);
        }
    }

    @Test
    void damagedFilesAreNamedAndTheRestGoesInWithoutTheirSplit() throws IOException {
        Map<String, byte[]> files = raven(100, 8);
        files.replaceAll((name, content) -> name.contains("_val") ? Arrays.copyOf(content, 100) : content);
        files.put("center_single/RAVEN_100_train (1).npz", PuzzleFiles.raven(0));
        String id = take(PuzzleFiles.folder(folder.resolve("broken"), files));

        assertThat(Datasets.read(log).spec(id)).contains(new ImportedSpec(id, 6, 0, 0));
        assertThat(skipped)
                .hasSize(3)
                .anyMatch(line -> line.startsWith("broken/center_single/RAVEN_106_val.npz is truncated or damaged"))
                .anyMatch(line -> line.contains("(1).npz is not named like"));
    }

    @Test
    void anImportThatWasStoppedCarriesOnAndWritesNothingTwice() throws IOException {
        Map<String, byte[]> files = raven(200, 30);
        files.put("center_single/RAVEN_202_train.npz", new byte[3]);
        PuzzleSelection selection = selection(PuzzleFiles.folder(folder.resolve("stopped"), files));
        String id = announce(selection);

        assertThat(run(id, selection, 17)).isFalse();
        assertThat(Datasets.read(log).imported()).doesNotContainKey("stopped");
        assertThat(new PuzzleImport(log, id, selection).resumed()).isEqualTo(16);
        assertThat(run(id, selection, Long.MAX_VALUE)).isTrue();
        assertThat(seals(id)).isEqualTo(seals(take(Files.write(folder.resolve("whole.zip"), PuzzleFiles.zip(files)))));
        List<DatasetPuzzle> written = new ArrayList<>();
        try (LogReader reader = log.viewer()) {
            reader.on(Topics.puzzles(id), written::add);
            reader.catchUp();
        }
        assertThat(written).hasSize(29);
    }

    @Test
    void aPgmArchiveIsShrunkOnRequestAndItsSizeIsForeseen() throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        for (int i = 0; i < 10; i++) {
            files.put("PGM_neutral_train_" + i + ".npz", PuzzleFiles.pgm(i, 32, "<i8", false));
        }
        PuzzleSelection selection = new PuzzleSelection(
                PuzzleSource.open(Files.write(folder.resolve("neutral.tar.gz"), PuzzleFiles.tarGz(files))),
                8,
                Optional.empty());
        String id = announce(selection);
        run(id, selection, Long.MAX_VALUE);

        assertThat(selection.estimate().puzzles()).isEqualTo(10);
        assertThat(selection.fingerprint())
                .isNotEqualTo(selection(selection.source().path()).fingerprint());
        try (PuzzleSplit train = open(id, Split.TRAIN)) {
            assertThat(train.get(9).getSide()).isEqualTo(8);
            assertThat(train.get(9).getGroup()).isEqualTo("neutral");
            assertThat(selection.estimate().bytes())
                    .isBetween(10L * train.get(9).getPixels().remaining(), 20L * 16 * 8 * 8);
        }
    }

    @Test
    void aTruncatedArchiveIsAnErrorAndSealsNothing() throws IOException {
        byte[] whole = PuzzleFiles.tarGz(raven(300, 20));
        for (int cut : List.of(4, whole.length / 2, whole.length)) {
            Path file = Files.write(folder.resolve("cut.tgz"), Arrays.copyOf(whole, whole.length - cut));

            assertThatThrownBy(() -> take(file))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("cut.tgz is truncated or damaged");
        }
        assertThat(Datasets.read(log).imported()).doesNotContainKey("cut");
    }

    @Test
    void oneConfigurationCanBeTakenAndAChangedFileMakesAnotherDataset() throws IOException {
        Path path = PuzzleFiles.folder(folder.resolve("some"), raven(400, 10));
        String before = selection(path).fingerprint();
        Files.write(path.resolve("center_single/RAVEN_400_train.npz"), PuzzleFiles.raven(401));

        assertThat(selection(path).fingerprint()).isNotEqualTo(before);
        assertThat(new PuzzleSelection(PuzzleSource.open(path), 160, Optional.of(Configuration.CENTER))
                        .estimate()
                        .puzzles())
                .isEqualTo(5);
        assertThatThrownBy(() -> new PuzzleSelection(PuzzleSource.open(path), 160, Optional.of(Configuration.UP_DOWN))
                        .estimate())
                .hasMessageContaining("has no up-down puzzles");
    }

    @Test
    void aSplitThatDiffersFromItsSealIsNeverUsedAndPuzzlesAreFoundPastRepeats() throws IOException {
        useARealBroker();
        IRavenSpec spec = new IRavenSpec(0, List.of(Configuration.CENTER), 1000);
        String id = DatasetRequests.idOf(spec);
        PuzzleWriter writer = null;
        for (int count : List.of(300, 600)) {
            writer = new PuzzleWriter(log, id, Split.TRAIN);
            for (int index = 0; index < count; index++) {
                writer.add(PuzzleEvents.of(Split.TRAIN, index, spec.puzzleAt(Split.TRAIN, index)));
            }
        }
        writer.seal();

        assertThat(new ShardFinder(log)
                        .puzzles(id, Split.TRAIN, new TreeSet<>(List.of(0, 299, 599, 600)), Duration.ofMinutes(1)))
                .containsOnlyKeys(0, 299, 599);
        open(id, Split.TRAIN).close();
        log.publish(Topics.puzzles(id), PuzzleEvents.of(Split.TRAIN, 5, spec.puzzleAt(Split.TEST, 5)));
        assertThatThrownBy(() -> open(id, Split.TRAIN)).hasMessageContaining("does not match its seal");
        assertThat(folder.resolve("scratch")).isEmptyDirectory();
    }

    /** Even puzzles are of one configuration, and odd ones of another. */
    private static Map<String, byte[]> raven(int first, int count) throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        for (int k = first; k < first + count; k++) {
            files.put(
                    (k % 2 == 0 ? "center_single" : "distribute_four") + "/RAVEN_" + k + "_"
                            + (k % 10 < 6 ? "train" : k % 10 < 8 ? "val" : "test") + ".npz",
                    PuzzleFiles.raven(k));
        }
        return files;
    }

    private static PuzzleSelection selection(Path path) throws IOException {
        return new PuzzleSelection(PuzzleSource.open(path), Pictures.MAX_SIDE, Optional.empty());
    }

    private String announce(PuzzleSelection selection) throws IOException {
        DatasetEvent request = selection.request(selection.source().usualName());
        log.publish(Topics.DATASETS, request);
        return request.getDataset();
    }

    private String take(Path path) throws IOException {
        String id = announce(selection(path));
        assertThat(run(id, selection(path), Long.MAX_VALUE)).isTrue();
        return id;
    }

    private boolean run(String id, PuzzleSelection selection, long stopAt) throws IOException {
        return new PuzzleImport(log, id, selection).run(done -> done < stopAt, skipped::add);
    }

    private List<SplitSeal> seals(String id) {
        Datasets datasets = Datasets.read(log);
        return Split.OF_CHOICES.stream()
                .map(split -> datasets.seal(id, split).orElseThrow())
                .toList();
    }

    private PuzzleSplit open(String id, Split split) throws IOException {
        return PuzzleSplit.open(log, id, split, folder.resolve("scratch"), new StopSignal());
    }
}
