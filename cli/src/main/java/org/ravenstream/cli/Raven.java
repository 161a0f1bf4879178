package org.ravenstream.cli;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.ravenstream.cli.commands.Commands;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.Logs;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.lab.services.Plugins;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.matrix.Matrix;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code raven} command. It exits with 0, with 1 for a failure, or with 2 for bad usage or input. */
@Command(
        name = "raven",
        description = "Watch generative models learn the rules of Raven's Progressive Matrices.",
        footer = "%nExample: raven demo%nraven COMMAND --help gives each command's options.",
        mixinStandardHelpOptions = true,
        versionProvider = Raven.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        abbreviateSynopsis = true,
        requiredOptionMarker = '*',
        usageHelpWidth = 100)
public final class Raven {

    @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Show stack traces and services' logs.")
    boolean verbose;

    @Option(
            names = "--plugins",
            paramLabel = "JAR",
            scope = ScopeType.INHERIT,
            split = ",",
            description = "Jars, or directories of them, with evaluators and models. Default: RAVEN_PLUGINS")
    List<Path> plugins = new ArrayList<>();

    public static void main(String[] arguments) {
        System.exit(commandLine(arguments).execute(arguments));
    }

    static CommandLine commandLine(String... arguments) {
        Raven raven = new Raven();
        CommandLine line = new CommandLine(raven);
        String first = arguments.length > 0 ? arguments[0] : "";
        Commands.neededFor(first).forEach(line::addSubcommand);
        if (first.equals("help")) {
            line.addSubcommand(new CommandLine.HelpCommand());
        }
        line.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING, help -> "");
        line.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, Commands::list);
        return line.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((failure, unused) -> reportUsage(failure))
                .setExecutionStrategy(raven::execute)
                .setExecutionExceptionHandler(raven::reportFailure);
    }

    private int execute(ParseResult parsed) {
        Logs.setVerbose(verbose);
        try {
            Plugins.install(
                    plugins.isEmpty()
                            ? Splitter.on(',')
                                    .omitEmptyStrings()
                                    .splitToStream(System.getenv().getOrDefault("RAVEN_PLUGINS", ""))
                                    .map(Path::of)
                                    .toList()
                            : plugins);
        } catch (IOException | RuntimeException e) {
            return reportFailure(e, parsed.commandSpec().commandLine(), parsed);
        }
        try {
            return new CommandLine.RunLast().execute(parsed);
        } catch (Error e) {
            return reportFailure(e, parsed.commandSpec().commandLine(), parsed);
        }
    }

    private static int reportUsage(ParameterException failure) {
        CommandLine command = failure.getCommandLine();
        if (command.getParent() == null
                && command.getParseResult().originalArgs().isEmpty()) {
            command.usage(command.getErr());
            return CommandLine.ExitCode.USAGE;
        }
        String cure = failure instanceof UnmatchedArgumentException unknown
                        && !unknown.getSuggestions().isEmpty()
                ? "did you mean " + unknown.getSuggestions().get(0) + "?"
                : "see " + command.getCommandSpec().qualifiedName() + " --help";
        new Terminal(command).note("raven: " + failure.getMessage() + "; " + cure);
        return CommandLine.ExitCode.USAGE;
    }

    private int reportFailure(Throwable failure, CommandLine command, ParseResult parsed) {
        new Terminal(command).note("raven: " + Reasons.of(failure));
        if (verbose) {
            failure.printStackTrace(command.getErr());
        }
        return failure instanceof InvalidInputException ? CommandLine.ExitCode.USAGE : CommandLine.ExitCode.SOFTWARE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Matrix.class.getPackage().getImplementationVersion();
            return new String[] {"RavenStream " + Objects.requireNonNullElse(version, "(unpackaged)")};
        }
    }
}
