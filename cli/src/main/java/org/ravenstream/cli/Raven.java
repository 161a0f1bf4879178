package org.ravenstream.cli;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.ravenstream.cli.commands.AddressCommand;
import org.ravenstream.cli.commands.ArchiveCommand;
import org.ravenstream.cli.commands.BenchCommand;
import org.ravenstream.cli.commands.CheckCommand;
import org.ravenstream.cli.commands.DeadLettersCommand;
import org.ravenstream.cli.commands.DeleteCommand;
import org.ravenstream.cli.commands.DemoCommand;
import org.ravenstream.cli.commands.DoctorCommand;
import org.ravenstream.cli.commands.EvaluatorsCommand;
import org.ravenstream.cli.commands.ExportCommand;
import org.ravenstream.cli.commands.ExtendCommand;
import org.ravenstream.cli.commands.ForkCommand;
import org.ravenstream.cli.commands.GenerateCommand;
import org.ravenstream.cli.commands.ImportCommand;
import org.ravenstream.cli.commands.ModelsCommand;
import org.ravenstream.cli.commands.NoteCommand;
import org.ravenstream.cli.commands.PauseCommand;
import org.ravenstream.cli.commands.PlotCommand;
import org.ravenstream.cli.commands.RenameCommand;
import org.ravenstream.cli.commands.ReplayCommand;
import org.ravenstream.cli.commands.ReportCommand;
import org.ravenstream.cli.commands.RestoreCommand;
import org.ravenstream.cli.commands.ResumeCommand;
import org.ravenstream.cli.commands.RunsCommand;
import org.ravenstream.cli.commands.ServeCommand;
import org.ravenstream.cli.commands.SetupCommand;
import org.ravenstream.cli.commands.SweepCommand;
import org.ravenstream.cli.commands.TailCommand;
import org.ravenstream.cli.commands.TopicsCommand;
import org.ravenstream.cli.commands.TrainCommand;
import org.ravenstream.cli.commands.UpCommand;
import org.ravenstream.cli.commands.WatchCommand;
import org.ravenstream.cli.commands.WorkersCommand;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.Logs;
import org.ravenstream.cli.wiring.Plugins;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.matrix.Matrix;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code raven} command. It exits with 0, with 1 for a failure, or with 2 for bad usage or input. */
@Command(
        name = "raven",
        description = "Watch generative models learn the rules of Raven's Progressive Matrices.",
        mixinStandardHelpOptions = true,
        versionProvider = Raven.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpWidth = 100)
public final class Raven {
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            TrainCommand.class,
            SweepCommand.class,
            ImportCommand.class,
            ResumeCommand.class,
            ExtendCommand.class,
            ForkCommand.class,
            ReplayCommand.class,
            UpCommand.class,
            ServeCommand.class,
            ModelsCommand.class,
            RunsCommand.class,
            WatchCommand.class,
            PlotCommand.class,
            ReportCommand.class,
            ExportCommand.class,
            ArchiveCommand.class,
            RestoreCommand.class,
            PauseCommand.class,
            RenameCommand.class,
            NoteCommand.class,
            DeleteCommand.class,
            GenerateCommand.class,
            CheckCommand.class,
            WorkersCommand.class,
            EvaluatorsCommand.class,
            TopicsCommand.class,
            TailCommand.class,
            DeadLettersCommand.class,
            AddressCommand.class,
            BenchCommand.class,
            DoctorCommand.class,
            SetupCommand.class);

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

    /** Reflecting on every command takes a fifth of a second, so one that is named first comes alone. */
    static CommandLine commandLine(String... arguments) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> arguments.length > 0
                        && command.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        Raven raven = new Raven();
        CommandLine line = new CommandLine(raven);
        (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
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
        return new CommandLine.RunLast().execute(parsed);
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

    private int reportFailure(Exception failure, CommandLine command, ParseResult parsed) {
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
