package org.ravenstream.cli.view;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ravenstream.eventlog.state.Run;

/** Reports each run when its state changes, and every few seconds while it is being worked on. */
public final class ProgressLines {
    private static final Duration REPORT_INTERVAL = Duration.ofSeconds(5);

    private record Shown(RunStatus status, long nanoTime) {}

    private final Terminal terminal;
    private final Map<String, Shown> byRun = new HashMap<>();

    public ProgressLines(Terminal terminal) {
        this.terminal = terminal;
    }

    /** Returns the runs' states. */
    public List<RunStatus.State> update(List<Run> runs, LiveLog live) {
        List<RunStatus.State> states = new ArrayList<>();
        for (Run run : runs) {
            RunStatus status = live.status(run);
            Shown last = byRun.get(run.id());
            long now = System.nanoTime();
            if (last == null
                    || last.status().state() != status.state()
                    || (!last.status().equals(status) && now - last.nanoTime() > REPORT_INTERVAL.toNanos())) {
                terminal.note(status.describe(run));
                byRun.put(run.id(), new Shown(status, now));
            }
            states.add(status.state());
        }
        return states;
    }
}
