package org.ravenstream.cli.commands;

import java.io.IOException;
import java.util.List;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.Driver;
import org.ravenstream.cli.wiring.WorkOptions;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that has runs trained, by its own workers or by others. */
abstract class TrainingCommand extends TerminalCommand {
    @Option(names = "--exit", order = 60, description = "Stop once all is evaluated, as sweep and import always do.")
    boolean exit;

    @Option(
            names = "--detach",
            order = 61,
            description = "Leave the work to raven serve or raven up, and exit at once.")
    boolean detach;

    @Mixin
    WorkOptions options = new WorkOptions();

    final void carryOut(Terminal terminal, Driver.Errand errand, List<String> epilogue) throws IOException {
        Driver driver = new Driver(options, terminal);
        if (detach) {
            driver.handOver(errand);
        } else {
            failUnless(driver.carryOut(errand, exit, epilogue));
        }
    }
}
