package org.ravenstream.cli.commands;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.apache.kafka.common.KafkaException;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.cli.wiring.DashboardOptions;
import org.ravenstream.cli.wiring.DeviceOptions;
import org.ravenstream.cli.wiring.Interruption;
import org.ravenstream.cli.wiring.Relaunch;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.dashboard.web.Dashboard;
import org.ravenstream.embedded.SharedCluster;
import org.ravenstream.embedded.registry.RegistryServer;
import org.ravenstream.eventlog.LogConfig;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.RefusedException;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.lab.services.Devices;
import org.ravenstream.lab.services.OutageMonitor;
import org.ravenstream.lab.services.Pipeline;
import org.ravenstream.lab.workspace.SharedBroker;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.models.torch.LostDevices;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Suggestions;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.Workers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "serve",
        description = "Run one service until it is stopped. Start as many of each as you like.",
        footer = "%nA broker opens --data to other hosts at --host, by default this machine's name, and --port."
                + "%n%nExample: raven serve trainer --properties cluster.properties")
public final class ServeCommand extends TerminalCommand {
    private static final String BROKER = "broker";
    private static final String REGISTRY = "registry";
    private static final String DASHBOARD = "dashboard";
    private static final Duration RETRY_DELAY = Duration.ofSeconds(2);

    @Parameters(
            paramLabel = "ROLE",
            description = "producer, coordinator, trainer, sampler, evaluator, dashboard, registry or broker.")
    String role = "";

    @Option(names = "--evaluator", paramLabel = "NAME", split = ",", description = "Of the evaluators, run only these.")
    Set<String> only = new HashSet<>();

    @Mixin
    DashboardOptions dashboard = new DashboardOptions();

    @Mixin
    DeviceOptions hardware = new DeviceOptions();

    @Mixin
    WorkspaceOptions options = new WorkspaceOptions();

    @Override
    void run(Terminal terminal) throws IOException {
        if (!role.equals(Role.EVALUATOR.label())) {
            refuse(Stream.of("--evaluator"), "applies only to raven serve evaluator");
        }
        if (!role.equals(DASHBOARD)) {
            refuse(
                    role.equals(BROKER) ? Stream.of("--allow-host") : flagsOf("dashboard"),
                    "does not apply to raven serve " + role);
        }
        only.forEach(Pipeline::evaluatorNamed);
        switch (role) {
            case BROKER -> serveBroker(terminal);
            case REGISTRY -> serveRegistry(terminal);
            case DASHBOARD -> serveDashboard(terminal);
            default -> Relaunch.ifGpuIsLost(terminal, () -> serveWorker(terminal));
        }
    }

    private void serveBroker(Terminal terminal) throws IOException {
        try (Interruption interruption = new Interruption(terminal, () -> {});
                SharedCluster cluster = SharedBroker.open(
                        options.connection(),
                        Optional.ofNullable(dashboard.host),
                        Optional.ofNullable(dashboard.port))) {
            terminal.note(cluster.describe());
            terminal.result("Connect with --properties " + cluster.properties());
            interruption.await();
        }
    }

    private void serveRegistry(Terminal terminal) throws IOException {
        LogConfig config = options.cluster()
                .orElseThrow(() -> new InvalidInputException(
                        "a registry needs a broker and an address; give --bootstrap and --registry"));
        try (RegistryServer server = patiently(terminal, () -> new RegistryServer(config));
                Interruption interruption = new Interruption(terminal, () -> {})) {
            terminal.note("Serving the schema registry at " + config.registry());
            interruption.await();
        }
    }

    private void serveDashboard(Terminal terminal) throws IOException {
        dashboard.check();
        try (Workspace workspace = patiently(terminal, () -> options.open(terminal));
                Interruption interruption = new Interruption(terminal, () -> {});
                Dashboard server = dashboard.serve(workspace, terminal)) {
            interruption.awaitOr(() -> workspace.log().refusal().isPresent());
            workspace.log().throwIfRefused();
        }
    }

    private boolean serveWorker(Terminal terminal) throws IOException {
        Set<Role> roles = Set.of(workerRole());
        Devices devices = roles.contains(Role.TRAINER) || roles.contains(Role.SAMPLER)
                ? hardware.open(terminal::note)
                : Devices.NONE;

        try (Workspace workspace = patiently(terminal, () -> options.open(terminal));
                Interruption interruption = new Interruption(terminal, workspace.log()::checkReachable);
                OutageMonitor monitor = new OutageMonitor(workspace.log());
                Pipeline pipeline = only.isEmpty()
                        ? new Pipeline(workspace, roles, devices, List.of(Workers.ALL_RUNS))
                        : Pipeline.ofEvaluators(workspace, only)) {
            terminal.note("Serving as " + role);
            interruption.awaitOr(
                    () -> LostDevices.exist() || workspace.log().refusal().isPresent());
            workspace.log().throwIfRefused();
        }
        return true;
    }

    /** A service may well start before its broker or registry does. */
    private static <T> T patiently(Terminal terminal, IOSupplier<T> opener) throws IOException {
        for (String lastReason = ""; ; Uninterruptibles.sleepUninterruptibly(RETRY_DELAY)) {
            try {
                return opener.get();
            } catch (UnavailableException | KafkaException e) {
                if (RefusedException.behind(e).isPresent()) {
                    throw e;
                }
                if (!Reasons.of(e).equals(lastReason)) {
                    lastReason = Reasons.of(e);
                    terminal.note("raven: " + lastReason + ". Trying again");
                }
            }
        }
    }

    private Role workerRole() {
        List<String> known = Stream.concat(
                        Pipeline.ALL_ROLES.stream().map(Role::label), Stream.of(BROKER, REGISTRY, DASHBOARD))
                .sorted()
                .toList();
        return Pipeline.ALL_ROLES.stream()
                .filter(candidate -> candidate.label().equals(role))
                .findFirst()
                .orElseThrow(() ->
                        new InvalidInputException("there is no role '" + role + "'; " + Suggestions.cure(role, known)));
    }
}
