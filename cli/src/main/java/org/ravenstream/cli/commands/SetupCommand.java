package org.ravenstream.cli.commands;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.models.torch.CudaBuild;
import org.ravenstream.models.torch.CudaDriver;
import org.ravenstream.models.torch.Gpu;
import org.ravenstream.puzzles.InvalidInputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "setup",
        description = "Download libtorch for CUDA, a few GB, once. Commands then use the machine's GPUs.",
        footer = "%nExample: raven setup cuda")
public final class SetupCommand extends TerminalCommand {
    @Parameters(paramLabel = "cuda", description = "What to set up.")
    String what = "";

    @Option(names = "--from", paramLabel = "URL", description = "A mirror of ${DEFAULT-VALUE}")
    URI from = CudaBuild.PUBLISHER;

    @Override
    void run(Terminal terminal) throws IOException {
        if (!what.equalsIgnoreCase("cuda")) {
            throw new InvalidInputException("there is nothing to set up for '" + what + "'; use raven setup cuda");
        }
        if (!from.isAbsolute()) {
            throw new InvalidInputException(
                    "--from: '" + from + "' is not an address; give one that starts with https: or file:");
        }
        List<Gpu> gpus = CudaDriver.ask().gpus();
        if (!gpus.isEmpty() && gpus.stream().noneMatch(CudaBuild::runsOn)) {
            throw new InvalidInputException("this build of libtorch has no kernels for " + gpus.get(0)
                    + "; give --pytorch a Python whose PyTorch has");
        }
        CudaBuild build = CudaBuild.standard();
        if (!build.isInstalled()) {
            try {
                build.install(from, file -> terminal.note("Downloading " + file));
            } catch (IOException e) {
                throw new IOException(
                        "cannot download libtorch from " + from + " (" + Reasons.of(e)
                                + "); run this again to go on, or use --pytorch",
                        e);
            }
        }
        terminal.result("libtorch for CUDA is in " + build.directory());
        terminal.note(
                !gpus.isEmpty()
                        ? "Check it with raven doctor."
                        : "NVIDIA's driver reports no GPU here, so commands still use the CPU.");
    }
}
