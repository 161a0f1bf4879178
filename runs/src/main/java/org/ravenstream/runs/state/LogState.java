package org.ravenstream.runs.state;

import org.ravenstream.eventlog.LogReader;
import org.ravenstream.runs.datasets.Datasets;
import org.ravenstream.schemas.Topics;

/** The folds that say what work there is and who does it. They are a pure function of the log. */
public record LogState(Datasets datasets, Runs runs, Jobs jobs, Workers workers) {
    public static LogState empty() {
        return new LogState(new Datasets(), new Runs(), new Jobs(), new Workers());
    }

    /** A state that the reader keeps current. */
    public static LogState following(LogReader reader) {
        LogState state = empty();
        reader.on(Topics.DATASETS, state.datasets::apply);
        reader.on(Topics.RUNS, state.runs::apply);
        reader.on(Topics.JOBS, state.jobs::apply);
        reader.onTimed(Topics.WORKERS, state.workers::apply);
        return state;
    }
}
