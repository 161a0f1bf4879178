package org.ravenstream.cli.commands;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;

/** The register of commands, by the heading that {@code raven --help} shows each under. */
public final class Commands {
    private static final ImmutableListMultimap<String, Class<?>> BY_HEADING =
            ImmutableListMultimap.<String, Class<?>>builder()
                    .putAll(
                            "Train",
                            DemoCommand.class,
                            TrainCommand.class,
                            SweepCommand.class,
                            ImportCommand.class,
                            ResumeCommand.class,
                            PauseCommand.class,
                            ExtendCommand.class,
                            ForkCommand.class,
                            ReplayCommand.class)
                    .putAll(
                            "Look",
                            RunsCommand.class,
                            WatchCommand.class,
                            PlotCommand.class,
                            ReportCommand.class,
                            ExportCommand.class,
                            AnswerCommand.class,
                            ModelsCommand.class,
                            DatasetsCommand.class)
                    .putAll(
                            "Keep and share",
                            ArchiveCommand.class,
                            RestoreCommand.class,
                            MergeCommand.class,
                            RenameCommand.class,
                            NoteCommand.class,
                            DeleteCommand.class)
                    .putAll("Use files, with no broker", GenerateCommand.class, CheckCommand.class)
                    .putAll(
                            "Operate",
                            UpCommand.class,
                            ServeCommand.class,
                            WorkersCommand.class,
                            EvaluatorsCommand.class,
                            TopicsCommand.class,
                            TailCommand.class,
                            DeadLettersCommand.class,
                            AddressCommand.class,
                            PipeCommand.class)
                    .putAll(
                            "Set up",
                            DoctorCommand.class,
                            SelftestCommand.class,
                            SetupCommand.class,
                            BenchCommand.class,
                            CompletionCommand.class,
                            ClasspathCommand.class)
                    .build();

    private Commands() {}

    /** Reflecting on every command takes a fifth of a second, so one that is named comes alone, unless it needs the rest. */
    public static List<Class<?>> neededFor(String firstArgument) {
        return BY_HEADING.values().stream()
                .filter(command -> nameOf(command).equals(firstArgument) && !command.equals(CompletionCommand.class))
                .findFirst()
                .<List<Class<?>>>map(List::of)
                .orElse(BY_HEADING.values().asList());
    }

    /** The list of commands in the help of their parent. */
    public static String list(Help help) {
        return BY_HEADING.keySet().stream()
                .map(heading -> help.createHeading("%n" + heading + ":%n")
                        + help.commandList(Maps.toMap(
                                Lists.transform(BY_HEADING.get(heading), Commands::nameOf),
                                name -> requireNonNull(help.subcommands().get(name)))))
                .collect(Collectors.joining());
    }

    private static String nameOf(Class<?> command) {
        return command.getAnnotation(Command.class).name();
    }
}
