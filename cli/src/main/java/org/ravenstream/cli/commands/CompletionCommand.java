package org.ravenstream.cli.commands;

import static java.util.Objects.requireNonNull;

import org.ravenstream.cli.view.Terminal;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

@Command(
        name = "completion",
        description = "Print a script that makes Tab complete commands, flags and models in bash and zsh.",
        footer = "%nExample: source <(raven completion)")
public final class CompletionCommand extends TerminalCommand {
    @Override
    void run(Terminal terminal) {
        CommandSpec root = requireNonNull(spec).root();
        AutoComplete.bash(root.name(), root.commandLine()).lines().forEach(terminal::result);
    }
}
