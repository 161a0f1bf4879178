package org.ravenstream.cli.commands;

import org.ravenstream.cli.view.Terminal;
import picocli.CommandLine.Command;

@Command(
        name = "classpath",
        description = "Print the class path to compile a plugin against.",
        footer = "%nExample: javac -proc:none -cp \"$(raven classpath)\" -d classes MyEvaluator.java")
public final class ClasspathCommand extends TerminalCommand {
    @Override
    void run(Terminal terminal) {
        terminal.result(System.getProperty("java.class.path"));
    }
}
