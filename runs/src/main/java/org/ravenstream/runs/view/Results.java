package org.ravenstream.runs.view;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.metrics.Scorecards;
import org.ravenstream.runs.state.Run;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Findings;
import org.ravenstream.schemas.events.Metrics;
import org.ravenstream.schemas.events.Progress;
import org.ravenstream.schemas.events.ScalarPoints;

/** The fold of {@code progress}, {@code scalars}, {@code metrics} and {@code findings}. */
public final class Results {
    /** One run's records, and what was last made of them. */
    private static final class OfRun {
        final Curve.Attempts attempts = new Curve.Attempts();
        final Map<String, Scorecard> cardsByKey = new HashMap<>();
        final Map<String, ScalarCurve.Batches> batchesByName = new HashMap<>();
        Findings findings = new Findings("", 0L, List.of());
        Findings fullestFindings = findings;

        @Nullable
        Scorecards cards;

        @Nullable
        Curve curve;

        @Nullable
        Map<String, ScalarCurve> scalars;

        int curveRevision;
        long records;
    }

    private final Map<String, OfRun> byRun = new HashMap<>();
    private final Scorecard.Packer packer = new Scorecard.Packer();

    public void apply(Progress point) {
        OfRun own = changing(point.getRun());
        own.attempts.add(point);
        own.curve = null;
    }

    public void apply(ScalarPoints batch) {
        ScalarCurve.Batches.check(batch);
        OfRun own = changing(batch.getRun());
        own.batchesByName
                .computeIfAbsent(batch.getName(), unused -> new ScalarCurve.Batches())
                .add(batch);
        own.scalars = null;
    }

    public Scorecard apply(Metrics metrics, Instant time) {
        OfRun own = changing(metrics.getRun());
        Scorecard card = packer.pack(metrics, time);
        own.cardsByKey.put(Topics.METRICS.key().apply(metrics), card);
        own.cards = null;
        return card;
    }

    /** Whether a record counts less than the one that stands, as when evaluators go through a merged run afresh. */
    public boolean isBehind(Metrics metrics) {
        Scorecard standing =
                of(metrics.getRun()).cardsByKey.get(Topics.METRICS.key().apply(metrics));
        return standing != null && Scorecard.BY_PROGRESS.compare(metrics, standing.header()) < 0;
    }

    public void apply(Findings findings) {
        OfRun own = changing(findings.getRun());
        own.findings = findings;
        if (findings.getShards() >= own.fullestFindings.getShards()) {
            own.fullestFindings = findings;
        }
    }

    public Curve curve(Run run) {
        OfRun own = of(run.id());
        if (own.curve == null || own.curveRevision != run.revision()) {
            own.curve = own.attempts.join(run);
            own.curveRevision = run.revision();
        }
        return own.curve;
    }

    /** In the order of their names. */
    public Map<String, ScalarCurve> scalars(Run run) {
        OfRun own = of(run.id());
        if (own.scalars == null) {
            own.scalars =
                    ImmutableSortedMap.copyOf(Maps.transformValues(own.batchesByName, ScalarCurve.Batches::curve));
        }
        return own.scalars;
    }

    public Scorecards cards(Run run) {
        OfRun own = of(run.id());
        if (own.cards == null) {
            own.cards = new Scorecards(own.cardsByKey.values());
        }
        return own.cards;
    }

    /** A merged run arrives with its findings, which evaluators here then work their way up to again. */
    public Findings findings(Run run) {
        OfRun own = of(run.id());
        return run.merged().events().isEmpty() ? own.findings : own.fullestFindings;
    }

    /** Rises with every record about a run. */
    long revision(Run run) {
        return of(run.id()).records;
    }

    void forget(Run run) {
        byRun.remove(run.id());
    }

    private OfRun changing(String run) {
        OfRun own = of(run);
        own.records++;
        return own;
    }

    private OfRun of(String run) {
        return byRun.computeIfAbsent(run, unused -> new OfRun());
    }
}
