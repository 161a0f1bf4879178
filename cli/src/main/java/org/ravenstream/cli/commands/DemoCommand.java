package org.ravenstream.cli.commands;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.Driver;
import org.ravenstream.cli.wiring.WorkOptions;
import org.ravenstream.lab.plan.Request;
import org.ravenstream.lab.plan.RunPlan;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Watch a diffusion model learn the rules, and then two other models. Run it again to resume.",
        footer = "%nExample: raven demo --exit")
public final class DemoCommand extends TerminalCommand {
    private static final List<String> EPILOGUE = List.of(
            "",
            "The paper's figures are its best model's for each column, after days on a GPU.",
            "masked-sets is masked diffusion. It reads summaries of each row's sets of values, and a decoder arranges its"
                    + " objects. It is told no rule, relation or order of values. Its full run goes further.",
            "set-model has advantages over the paper's models: it is told a panel's attributes, how two"
                    + " panels' values overlap, and that one hidden choice about one attribute governs all three rows;"
                    + " a decoder arranges its objects. It is told no rule.",
            "dit-tiny is the paper's network at a tiny size, with no such help. Its C3 of 0 is expected.",
            "",
            "Try next (in a checkout, raven is ./raven):",
            "  raven watch demo-masked --replay",
            "  raven report demo-masked demo demo-dit --html",
            "  raven export demo --samples samples.npy && raven check samples.npy",
            "  raven train --name scarce --model set-model --per-rule 400 --exit");

    @Option(names = "--exit", description = "Stop once all runs are evaluated.")
    boolean exit;

    @Mixin
    WorkOptions options = new WorkOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        List<RunPlan> plans = List.of(
                Request.of("demo-masked", "masked-sets")
                        .with("steps", 3000)
                        .with("checkpoint.every", 500)
                        .plan(Map::of),
                RunPlan.of("demo", "set-model", List.of()),
                RunPlan.of("demo-dit", "dit-tiny", List.of()));
        failUnless(new Driver(options, terminal).carryOut(lab -> lab.submit(plans), exit, EPILOGUE));
    }
}
