package org.ravenstream.lab.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ravenstream.runs.view.RunStatus.State.FINISHED;

import com.google.common.reflect.Reflection;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ravenstream.evaluators.dynamics.DynamicsService;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.lab.workspace.DataDirectory;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.runs.store.DirectoryStore;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Findings;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.StoredFile;
import org.ravenstream.twin.MemoryLog;

/** On the data directory that the first release recorded. */
class RunMergeTest {
    private static final Path RELEASED = Path.of("../cli/src/test/resources/released/0.1.0.zip");

    @TempDir
    static Path unpacked;

    @TempDir
    Path folder;

    private final SourceLog source =
            new SourceLog(new DataDirectory(unpacked.resolve(".raven")), topic -> "raven." + topic.name());
    private MemoryLog log = new MemoryLog();
    private CheckpointStore store;

    @BeforeAll
    static void unpack() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(RELEASED)) {
            PathUtils.copyDirectory(zip.getPath("/"), unpacked);
        }
    }

    @BeforeEach
    void openStore() throws IOException {
        store = DirectoryStore.open(folder);
    }

    @Test
    void weightsCanFollowLaterAsLinksAndARepeatWritesNothing() throws IOException {
        assertThat(merge(log, history("finished"), false)).isEqualTo("finished: finished, step 10/10 (added)");
        assertThat(run("finished").storedCheckpoints()).isEmpty();

        assertThat(merge(log, history("finished"), true)).endsWith("(updated)");
        StoredFile weights = run("finished").storedCheckpoints().get(10L).getWeights();
        assertThat(Files.isSameFile(folder.resolve(weights.getLocation()), source.pathOf(weights)))
                .isTrue();

        assertThat(merge(dyingAfter(0), history("finished"), true)).endsWith("(nothing new)");
        assertThat(merge(dyingAfter(0), history("finished"), false)).endsWith("(nothing new)");
    }

    @Test
    void whereverItIsKilledTheRunIsPausedAndTheNextMergeCompletesIt() throws IOException {
        SourceLog.History finished = history("finished");
        int kills = 0;
        for (boolean isKilled = true; isKilled; kills = 2 * kills + 1) {
            log = new MemoryLog();
            store = DirectoryStore.open(folder.resolve("store" + kills));
            try {
                merge(dyingAfter(kills), finished, true);
                isKilled = false;
            } catch (CancellationException killed) {
                assertThat(new LiveLog(log).runs()).allMatch(Run::isPaused);
            }
            merge(log, finished, true);

            LiveLog live = new LiveLog(log);
            assertThat(live.status(live.named("finished")).state()).isEqualTo(FINISHED);
            assertThat(live.named("finished").merged().events()).isEqualTo(finished.events());
            assertThat(store.list(finished.run().id())).hasSize(6);
        }
        assertThat(kills).isGreaterThan(20);
    }

    @Test
    void anotherRunOfTheSameNameIsRefused() throws IOException {
        SourceLog.History paused = history("paused");
        log.publish(Topics.RUNS, RunEvents.requested("other", paused.run().request()));

        assertThatThrownBy(() -> merge(log, paused, true)).hasMessageContaining("another run has the name 'paused'");
        assertThat(store.list(paused.run().id())).isEmpty();
    }

    @Test
    void aRunThatWentAnotherWayHereOrInACopyIsRefused() throws IOException {
        SourceLog.History paused = history("paused");
        merge(log, paused, true);
        List<RunEvent> ofCopy = new ArrayList<>(paused.events());
        ofCopy.set(1, RunEvent.newBuilder(ofCopy.get(1)).setWorker("another").build());

        assertThatThrownBy(() -> merge(log, new SourceLog.History(paused.run(), ofCopy), true))
                .hasMessageContaining("gone another way");
        log.publish(Topics.RUNS, RunEvents.assigned(paused.run().id(), 2, "trainer", 0, 0));
        assertThatThrownBy(() -> merge(log, paused, true)).hasMessageContaining("has been trained here");
    }

    @Test
    void aRunThatIsDeletedHereStaysOut() throws IOException {
        merge(log, history("pictures"), true);
        log.publish(Topics.RUNS, RunEvents.deleted(run("pictures").id()));

        assertThat(merge(dyingAfter(0), history("pictures"), true)).contains("deleted here");
    }

    @Test
    void evaluatorsThatStartAfreshDoNotUnfinishARun() throws IOException {
        merge(log, history("finished"), true);
        for (Metrics metrics : source.newest(Topics.METRICS, key -> true)) {
            log.publish(
                    Topics.METRICS,
                    Metrics.newBuilder(metrics).setIsFinal(false).build());
        }

        log.publish(Topics.FINDINGS, new Findings(run("finished").id(), 0L, List.of()));

        LiveLog live = new LiveLog(log);
        assertThat(live.status(live.named("finished")).state()).isEqualTo(FINISHED);
        assertThat(live.coverage(live.named("finished"), DynamicsService.ID).lag())
                .isZero();
    }

    @Test
    void theSourcesOwnStoreIsRefused() throws IOException {
        store = DirectoryStore.open(unpacked.resolve(".raven/checkpoints"));

        assertThatThrownBy(() -> merge(log, history("finished"), true)).hasMessageContaining("a store of its own");
    }

    @Test
    void aLogThatNoCommandHasTakenInIsNamed() throws IOException {
        Path journal = Files.createDirectories(folder.resolve("job/journals/0"));
        Files.writeString(journal.resolve("name"), "mine");
        Files.writeString(journal.resolve("journal.jsonl"), "{}\n");
        List<Path> sources = List.of(folder.resolve("job"), unpacked.resolve(".raven"));
        List<String> notes = new ArrayList<>();

        Merge unused = new Merge(sources, folder.resolve("all"), notes::add);

        assertThat(notes).singleElement().asString().contains("not merged", "logged to mine");
    }

    private String merge(EventLog into, SourceLog.History history, boolean withWeights) throws IOException {
        return new RunMerge(into, new LiveLog(log), store, withWeights).bring(source, history);
    }

    private SourceLog.History history(String name) throws IOException {
        return source.histories().stream()
                .filter(history -> history.run().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private Run run(String name) {
        return new LiveLog(log).named(name);
    }

    private EventLog dyingAfter(int writes) {
        AtomicInteger left = new AtomicInteger(writes);
        return Reflection.newProxy(EventLog.class, (proxy, method, arguments) -> {
            if (method.getName().equals("write") && left.getAndDecrement() <= 0) {
                throw new CancellationException();
            }
            return method.isDefault()
                    ? InvocationHandler.invokeDefault(proxy, method, arguments)
                    : method.invoke(log, arguments);
        });
    }
}
