package org.ravenstream.dashboard.advice;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Why something is empty, and commands that each put something into it. */
public record Advice(String text, List<Invocation> commands) {
    public Advice(String text) {
        this(text, List.of());
    }

    /** For a message, whose reader knows where their log is. */
    @Override
    public String toString() {
        return text
                + commands.stream()
                        .map(command -> " " + command.line(List.of()))
                        .collect(joining(";"));
    }
}
