package org.ravenstream.bench.pipeline;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Starts {@code raven} commands as a user does, each in a process of its own.
 *
 * @param command what comes before a command's name
 * @param environment the only RAVEN_ variables that a command gets
 */
public record Launcher(List<String> command, Map<String, String> environment) {
    /** With this JVM's options and class path. */
    public static Launcher of(Class<?> main) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        return new Launcher(command, Map.of());
    }

    public Launcher with(Map<String, String> variables) {
        return new Launcher(command, variables);
    }

    /** The arguments are separated by spaces, and the command works in the directory. */
    Child start(Path directory, String arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(command.stream(), Splitter.on(' ').splitToStream(arguments))
                                .toList())
                .directory(directory.toFile())
                .redirectErrorStream(true);
        // Nothing here may reach the user's own cluster or data.
        builder.environment().keySet().removeIf(name -> name.startsWith("RAVEN_"));
        builder.environment().putAll(environment);
        return new Child(arguments, builder.start());
    }

    void run(Path directory, String arguments) throws IOException {
        try (Child child = start(directory, arguments)) {
            child.awaitSuccess();
        }
    }
}
