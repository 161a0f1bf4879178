package org.ravenstream.cli.commands;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.bench.pipeline.Launcher;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.puzzles.InvalidInputException;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that talks to its user through a {@link Terminal}. */
abstract class TerminalCommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    private int exitCode = CommandLine.ExitCode.OK;

    abstract void run(Terminal terminal) throws IOException;

    @Override
    public final Integer call() throws IOException {
        run(new Terminal(requireNonNull(spec).commandLine()));
        return exitCode;
    }

    /** For a failure that has been reported already. The gravest code stands. */
    final void exitWith(int code) {
        exitCode = Math.max(exitCode, code);
    }

    final void failUnless(boolean succeeded) {
        exitWith(succeeded ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE);
    }

    /** Starts other commands of this installation, with these variables. */
    final Launcher launcher(Map<String, String> environment) {
        return Launcher.of(requireNonNull(spec).root().userObject().getClass()).with(environment);
    }

    /** The settings that flags gave, from pairs of a flag and the key it stands for. Unused flags give none. */
    final List<Assignment> assignments(Map<String, String> keyOfFlag) {
        List<Assignment> assignments = new ArrayList<>();
        new TreeMap<>(keyOfFlag).forEach((flag, key) -> {
            String value = requireNonNull(spec).findOption(flag).getValue();
            if (value != null) {
                assignments.add(new Assignment(key, value, flag));
            }
        });
        return assignments;
    }

    /** The flags of one of this command's mixins, by its field's name. */
    final Stream<String> flagsOf(String mixin) {
        return requireNonNull(requireNonNull(spec).mixins().get(mixin)).optionsMap().keySet().stream();
    }

    /** Throws if one of these flags was given, since it would have no effect. */
    final void refuse(Stream<String> flags, String reason) {
        flags.filter(requireNonNull(spec).commandLine().getParseResult()::hasMatchedOption)
                .findFirst()
                .ifPresent(flag -> {
                    throw new InvalidInputException(flag + " " + reason + "; leave it out");
                });
    }
}
