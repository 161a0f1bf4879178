package org.ravenstream.dashboard.web;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ravenstream.dashboard.advice.Advice;
import org.ravenstream.dashboard.advice.Invocation;
import org.ravenstream.runs.view.RunView;

/**
 * Writes the commands that the page suggests, so that they reach this log from any directory.
 *
 * @param location the flags that say where the log is
 */
record CommandLines(List<String> location, Access access) {
    record Hint(String text, List<String> commands) {}

    /**
     * The commands that belong to no chart.
     *
     * @param pictures trains a run on eight-choice puzzles
     * @param resume by each run's id
     */
    record General(String serve, String up, String demo, String pictures, Map<String, String> resume) {}

    Hint of(Advice advice) {
        return new Hint(
                advice.text(), advice.commands().stream().map(this::line).toList());
    }

    General general(List<RunView> runs, int port) {
        List<String> taken = runs.stream().map(RunView::name).toList();
        String name = IntStream.iterate(1, i -> i + 1)
                .mapToObj(i -> i == 1 ? "pictures" : "pictures-" + i)
                .filter(candidate -> !taken.contains(candidate))
                .findFirst()
                .orElseThrow();
        return new General(
                line(serve(port)),
                line(Invocation.of("up")),
                line(Invocation.of("demo")),
                line(Invocation.of("train", "--name", name, "--model", "arii-tiny")),
                runs.stream()
                        .collect(toMap(
                                RunView::id, run -> line(Invocation.of("resume").on(run.name())))));
    }

    /** At the same address, where an open page finds it again. */
    private Invocation serve(int port) {
        List<String> options = new ArrayList<>(List.of("--port", String.valueOf(port)));
        if (!access.host().equals(Access.LOOPBACK)) {
            options.addAll(List.of("--host", access.host()));
        }
        access.allowedHosts().forEach(host -> options.addAll(List.of("--allow-host", host)));
        return Invocation.of("serve", options.toArray(String[]::new)).on("dashboard");
    }

    private String line(Invocation command) {
        return command.line(location);
    }
}
