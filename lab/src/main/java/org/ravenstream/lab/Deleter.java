package org.ravenstream.lab;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.function.IOSupplier;
import org.ravenstream.evaluators.builtin.Memorization;
import org.ravenstream.lab.logs.LogFolder;
import org.ravenstream.lab.services.Devices;
import org.ravenstream.lab.services.Pipeline;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Topics;

/** Has runs and datasets removed, and waits until they are gone. */
record Deleter(Workspace workspace, LiveLog live) {
    /** A log goes before its run, which it would bring back. */
    void delete(List<Run> runs, LogFollowers logs) throws IOException {
        for (Run run : runs) {
            Optional<LogFolder> log = logs.of(run);
            if (log.isPresent() && canDelete()) {
                log.get().delete();
            }
        }
        carryOut(
                runs.stream()
                        .map(run -> Topics.RUNS.message(RunEvents.deleted(run.id())))
                        .toList(),
                () -> runs.stream().allMatch(Run::isPurged));
    }

    void deleteDataset(String id) throws IOException {
        carryOut(
                List.of(Topics.DATASETS.message(Datasets.removed(id))),
                () -> !live.state().datasets().awaitingPurge().containsKey(id));
        // The evaluator clears its index too, but none may be running.
        if (workspace.isEmbedded()) {
            new Memorization(workspace.openDirectory().indexes()).forget(id);
        }
    }

    /** Does work that may bring a dataset into the log. If it fails, a dataset that is new and unused goes again. */
    <T> T undoingIfRefused(String dataset, IOSupplier<T> work) throws IOException {
        Datasets datasets = live.state().datasets();
        boolean wasThere = datasets.requests().containsKey(dataset);
        // The store may be the cause, and removing needs it.
        if (workspace.hasStore()) {
            workspace.openStore();
        }
        try {
            return work.get();
        } catch (IOException | InvalidInputException refusal) {
            live.catchUp();
            if (!wasThere
                    && datasets.requests().containsKey(dataset)
                    && live.namesOfRunsOn(dataset).isEmpty()
                    && canDelete()) {
                deleteDataset(dataset);
            }
            throw refusal;
        }
    }

    private boolean canDelete() {
        return workspace.hasStore()
                || !live.state()
                        .workers()
                        .alive(Role.COORDINATOR, Instant.now())
                        .isEmpty();
    }

    /** Only a coordinator deletes, so one stands by here, in case no other is alive. */
    private void carryOut(List<? extends Message<?>> markers, BooleanSupplier done) throws IOException {
        if (!canDelete()) {
            throw new InvalidInputException("no coordinator is alive to do the deleting; start one, or give --store");
        }
        markers.stream()
                .map(workspace.log()::send)
                .toList()
                .forEach(write -> live.readThrough(workspace.log().await(write)));
        if (!workspace.hasStore()) {
            live.await(done);
            return;
        }
        try (Pipeline standby = new Pipeline(workspace, Set.of(Role.COORDINATOR), Devices.NONE, List.of())) {
            live.await(done);
        }
    }
}
