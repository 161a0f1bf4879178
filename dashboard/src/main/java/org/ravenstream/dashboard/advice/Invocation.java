package org.ravenstream.dashboard.advice;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A {@code raven} command for a user to paste into a shell. */
public record Invocation(String verb, Optional<String> operand, List<String> options) {
    public static Invocation of(String verb, String... options) {
        return new Invocation(verb, Optional.empty(), List.of(options));
    }

    public Invocation on(String name) {
        return new Invocation(verb, Optional.of(name), options);
    }

    /** The whole line, given the flags that say where the log is. */
    public String line(List<String> location) {
        Stream<String> flags = Stream.concat(options.stream(), location.stream());
        // A run may be named like a flag.
        Stream<String> rest = operand.filter(name -> name.startsWith("-")).isPresent()
                ? Streams.concat(flags, Stream.of("--"), operand.stream())
                : Stream.concat(operand.stream(), flags);
        return Stream.concat(Stream.of("raven", verb), rest)
                .map(Invocation::quoted)
                .collect(joining(" "));
    }

    private static String quoted(String word) {
        return word.matches("(?!=)[\\w./:=,+@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
