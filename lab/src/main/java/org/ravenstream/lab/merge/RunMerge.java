package org.ravenstream.lab.merge;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.Outbox;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.RunEvents;
import org.ravenstream.runs.state.Runs;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetEvent;
import org.ravenstream.schemas.events.DatasetMatrix;
import org.ravenstream.schemas.events.RunEvent;
import org.ravenstream.schemas.events.SplitSeal;

/**
 * Brings runs of other logs up to date in this one, where they keep their ids. It compares the two logs and keeps no
 * notes, so the next merge completes one that was killed.
 */
final class RunMerge {
    private final EventLog log;
    private final LiveLog live;
    private final CheckpointStore store;
    private final boolean withWeights;
    private final CurveEnds ends;

    RunMerge(EventLog log, LiveLog live, CheckpointStore store, boolean withWeights) {
        this.log = log;
        this.live = live;
        this.store = store;
        this.withWeights = withWeights;
        ends = new CurveEnds(log);
    }

    /** Says what became of the run. */
    String bring(SourceLog source, SourceLog.History theirs) throws IOException {
        Runs runs = live.state().runs();
        String id = theirs.run().id();
        if (runs.deleted().stream().anyMatch(run -> run.id().equals(id))) {
            return theirs.run().name() + ": left out, since it was deleted here";
        }
        boolean isNew = runs.withId(id).isEmpty();
        if (isNew) {
            request(source, theirs);
        }
        Run ours = runs.withId(id).orElseThrow(() -> nameIsTaken(theirs.run()));
        checkSameCourse(ours, theirs.events());
        int known = ours.merged().events().size();
        if (known > theirs.events().size()) {
            return live.view(ours).describe() + " (further than this source)";
        }

        FileMerge files = new FileMerge(source, theirs.run(), store, ours);
        boolean hasNewFiles = withWeights && files.bring();
        files.newlyLacking()
                .ifPresent(steps -> live.readThrough(log.publish(Topics.RUNS, RunEvents.lacking(id, steps))));
        boolean hasNewResults = new ResultMerge(source, theirs.run(), log, live, ours).bring(ends);
        Outbox outbox = new Outbox(log);
        theirs.events().stream().skip(known).map(Topics.RUNS::message).forEach(outbox::send);
        outbox.flush();
        boolean hasNews =
                hasNewFiles || hasNewResults || known < theirs.events().size();
        if (hasNews) {
            live.catchUp();
        }
        files.clearUnneeded();
        return live.view(ours).describe()
                + (isNew ? " (added" : hasNews ? " (updated" : " (nothing new")
                + (withWeights && lacksWeights(ours, theirs.run()) ? "; the source lacks some weights)" : ")");
    }

    private static boolean lacksWeights(Run ours, Run theirs) {
        return theirs.storedCheckpoints().keySet().stream()
                .anyMatch(step -> ours.isThinned(step) && !ours.amendments().isThinned(step));
    }

    /** The request goes first, so that whatever a killed merge has written belongs to a run. */
    private void request(SourceLog source, SourceLog.History theirs) throws IOException {
        if (live.state().runs().named(theirs.run().name()).isPresent()) {
            throw nameIsTaken(theirs.run());
        }
        if (!store.list(theirs.run().id()).isEmpty()) {
            throw new InvalidInputException(
                    "its checkpoints are in this --store, where deleting one would take the source's; give the merge a store of its own");
        }
        bringDataset(source, theirs.run().request().getDataset());
        live.readThrough(log.publish(Topics.RUNS, theirs.events().get(0)));
    }

    /** Of its content, only a user's own matrices come along, as in an archive. */
    private void bringDataset(SourceLog source, String id) throws IOException {
        Datasets theirs = new Datasets();
        source.read(Topics.DATASETS, key -> true, theirs::apply);
        DatasetEvent request = Optional.ofNullable(theirs.requests().get(id))
                .orElseThrow(() -> new IOException("its log lacks the dataset " + id + "; if it is in use, try again"));
        Datasets ours = live.state().datasets();
        if (ours.awaitingPurge().containsKey(id)) {
            throw new IOException("its dataset is still being deleted here; let raven up run for a moment");
        }
        if (!ours.requests().containsKey(id)) {
            live.readThrough(log.publish(Topics.DATASETS, request));
        }
        Optional<SplitSeal> seal = theirs.seal(id, Split.TRAIN);
        boolean isSupplied =
                theirs.spec(id, MatrixSpec.class).flatMap(MatrixSpec::supplied).isPresent();
        if (isSupplied && seal.isPresent() && ours.seal(id, Split.TRAIN).isEmpty()) {
            Topic<DatasetMatrix> topic = Topics.matrices(id);
            log.create(List.of(topic));
            Outbox outbox = new Outbox(log);
            source.readPartition(
                    topic,
                    Topics.partitionOfMatrices(Split.TRAIN.label()),
                    matrix -> outbox.send(topic.message(matrix)));
            outbox.flush();
            live.readThrough(log.publish(Topics.DATASETS, Datasets.sealed(id, seal.get())));
        }
    }

    /** The requests may differ in their names. */
    private static void checkSameCourse(Run ours, List<RunEvent> theirs) {
        if (!ours.merged().followsSource()) {
            throw new InvalidInputException("'" + ours.name()
                    + "' has been trained here, and so no longer follows a source; merge into another --data");
        }
        List<RunEvent> known = ours.merged().events();
        int shared = Math.min(known.size(), theirs.size());
        if (!known.subList(1, shared).equals(theirs.subList(1, shared))) {
            throw new InvalidInputException("'" + ours.name()
                    + "' was merged from a copy of this directory that has gone another way; leave one of them out");
        }
    }

    private static InvalidInputException nameIsTaken(Run run) {
        return new InvalidInputException("another run has the name '" + run.name()
                + "' here; rename or delete one of the two, or leave this source out");
    }
}
