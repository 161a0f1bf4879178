package org.ravenstream.cli.gpu;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.ravenstream.cli.RavenProcess;
import org.ravenstream.models.torch.CudaDriver;
import org.ravenstream.models.torch.Libtorch;
import org.ravenstream.models.torch.PyTorch;

/** Assertions that need another libtorch than the tests' own, and so a process of their own. */
interface Scenario {
    void play() throws Exception;

    /** Plays a scenario in a folder, and fails with whatever it throws. */
    static void check(Class<? extends Scenario> scenario, Path folder, Map<String, String> environment)
            throws Exception {
        try (RavenProcess process = new RavenProcess(folder, Player.class, List.of(scenario.getName()), environment)) {
            process.finish().succeeded();
        }
    }

    final class Player {
        public static void main(String[] arguments) throws Exception {
            CudaDriver.ask();
            Libtorch.loadFrom(PyTorch.of(System.getenv("RAVEN_PYTORCH")), true, note -> {});
            Class.forName(arguments[0])
                    .asSubclass(Scenario.class)
                    .getDeclaredConstructor()
                    .newInstance()
                    .play();
        }

        private Player() {}
    }
}
