package org.ravenstream.lab.merge;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.Outbox;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.state.ImportedRun;
import org.ravenstream.runs.state.JobId;
import org.ravenstream.runs.state.Jobs;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.runs.view.Results;
import org.ravenstream.runs.view.RunStatus;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.JobEvent;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.ScalarPoints;
import org.ravenstream.schemas.events.ShardHeader;

/** Copies those of a run's curves, shards and figures that a log lacks. What says that a part is there goes after it. */
final class ResultMerge {
    private final SourceLog source;
    private final Run theirs;
    private final LiveLog live;
    private final RunView ours;
    private final Outbox outbox;
    private final Predicate<String> isOfRun;
    private boolean hasSent;

    ResultMerge(SourceLog source, Run theirs, EventLog log, LiveLog live, Run ours) {
        this.source = source;
        this.theirs = theirs;
        this.live = live;
        this.ours = live.view(ours);
        outbox = new Outbox(log);
        String prefix = Topics.key(theirs.id(), "");
        isOfRun = key -> key.startsWith(prefix);
    }

    /** Says whether anything was new. */
    boolean bring(CurveEnds ends) throws IOException {
        // Read first, so that a running job's figures are not ahead of the shards that are read next.
        List<Metrics> figures = newFigures();
        copyLosses(ends);
        copyScalars();
        copyShards();
        copyFigures(figures);
        outbox.flush();
        return hasSent;
    }

    private void copyLosses(CurveEnds ends) throws IOException {
        boolean isWhole = !(theirs instanceof ImportedRun)
                && ours.curve()
                        .newest()
                        .filter(point -> point.getStep() == theirs.steps())
                        .isPresent()
                && ours.status().state() == RunStatus.State.FINISHED;
        if (!isWhole) {
            source.read(Topics.PROGRESS, isOfRun, point -> {
                if (ends.advanceTo(point)) {
                    send(Topics.PROGRESS.message(point));
                }
            });
        }
    }

    /** A batch replaces what follows its first step, so sending all again is harmless. */
    private void copyScalars() throws IOException {
        Results results = new Results();
        List<ScalarPoints> batches = new ArrayList<>();
        source.read(Topics.SCALARS, isOfRun, batch -> {
            results.apply(batch);
            batches.add(batch);
        });
        if (!results.scalars(theirs).equals(ours.scalars())) {
            batches.forEach(batch -> send(Topics.SCALARS.message(batch)));
        }
    }

    private void copyShards() throws IOException {
        Set<JobId> open = theirs.jobs()
                .filter(job -> !live.state().jobs().get(job).isDone())
                .collect(Collectors.toSet());
        if (open.isEmpty()) {
            return;
        }
        Jobs jobs = new Jobs();
        source.read(Topics.JOBS, isOfRun, jobs::apply);
        Set<String> keys = open.stream()
                .filter(job -> jobs.get(job).isDone())
                .map(JobId::key)
                .collect(Collectors.toSet());
        if (keys.isEmpty()) {
            return;
        }
        Map<JobId, JobEvent> done = new HashMap<>();
        for (Task task : Task.values()) {
            Topic<SpecificRecord> topic = Topics.resultsOf(task);
            source.read(topic, keys::contains, shard -> {
                ShardHeader header = Topics.headerOf(shard);
                send(topic.message(shard));
                done.put(JobId.of(header), JobId.of(header).done(header.getAttempt()));
            });
        }
        outbox.flush();
        done.values().forEach(event -> send(Topics.JOBS.message(event)));
    }

    private List<Metrics> newFigures() throws IOException {
        Map<String, Metrics> standing = ours.cards().all().stream()
                .map(Scorecard::header)
                .collect(Collectors.toMap(Topics.METRICS.key(), header -> header));
        return source.newest(Topics.METRICS, isOfRun).stream()
                .filter(metrics -> {
                    Metrics known = standing.get(Topics.METRICS.key().apply(metrics));
                    return known == null || Scorecard.BY_PROGRESS.compare(metrics, known) > 0;
                })
                .toList();
    }

    /** The dashboard looks for a checkpoint's verdicts before the time of its figures. */
    private void copyFigures(List<Metrics> figures) throws IOException {
        Set<String> checkpoints = figures.stream()
                .filter(metrics -> metrics.getMean() == null)
                .map(metrics -> Topics.key(metrics.getRun(), metrics.getRecipe(), metrics.getStep(), ""))
                .collect(Collectors.toSet());
        if (!checkpoints.isEmpty()) {
            Predicate<String> isNew = key -> checkpoints.contains(key.substring(0, key.lastIndexOf('/') + 1));
            source.read(Topics.VERDICTS, isNew, shard -> send(Topics.VERDICTS.message(shard)));
            source.read(Topics.COPIES, isNew, shard -> send(Topics.COPIES.message(shard)));
        }
        source.newest(Topics.FINDINGS, isOfRun).stream()
                .filter(findings -> findings.getShards() > live.findings(theirs).getShards())
                .forEach(findings -> send(Topics.FINDINGS.message(findings)));
        outbox.flush();
        figures.forEach(metrics -> send(Topics.METRICS.message(metrics)));
    }

    private void send(Message<?> message) {
        outbox.send(message);
        hasSent = true;
    }
}
