package org.ravenstream.runs.view;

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

/** The fold of {@code progress}, {@code metrics} and {@code findings}: the newest record for each key stands. */
public final class Results {
    /** One run's records, and what was last made of them. */
    private static final class OfRun {
        final Curve.Attempts attempts = new Curve.Attempts();
        final Map<String, Scorecard> cardsByKey = new HashMap<>();
        Findings findings = new Findings("", 0L, List.of());

        @Nullable
        Scorecards cards;

        @Nullable
        Curve curve;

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

    public Scorecard apply(Metrics metrics, Instant time) {
        OfRun own = changing(metrics.getRun());
        Scorecard card = packer.pack(metrics, time);
        own.cardsByKey.put(Topics.METRICS.key().apply(metrics), card);
        own.cards = null;
        return card;
    }

    public void apply(Findings findings) {
        changing(findings.getRun()).findings = findings;
    }

    public Curve curve(Run run) {
        OfRun own = of(run.id());
        if (own.curve == null || own.curveRevision != run.revision()) {
            own.curve = own.attempts.join(run);
            own.curveRevision = run.revision();
        }
        return own.curve;
    }

    public Scorecards cards(Run run) {
        OfRun own = of(run.id());
        if (own.cards == null) {
            own.cards = new Scorecards(own.cardsByKey.values());
        }
        return own.cards;
    }

    public Findings findings(Run run) {
        return of(run.id()).findings;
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
