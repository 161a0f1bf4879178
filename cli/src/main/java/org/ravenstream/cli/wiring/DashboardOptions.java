package org.ravenstream.cli.wiring;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.dashboard.web.Access;
import org.ravenstream.dashboard.web.Dashboard;
import org.ravenstream.embedded.Keys;
import org.ravenstream.lab.workspace.Workspace;
import picocli.CommandLine.Option;

/** The options that say where the dashboard listens. */
public final class DashboardOptions {
    @Option(
            names = "--port",
            paramLabel = "N",
            order = 70,
            description = "The dashboard's. Default: " + Access.USUAL_PORT + " if it is free.")
    public @Nullable Integer port;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            order = 71,
            description = "Where it listens. Beyond loopback it needs RAVEN_TOKEN.")
    public @Nullable String host;

    @Option(
            names = "--allow-host",
            paramLabel = "NAME",
            order = 72,
            split = ",",
            description = "Also answer to this name, such as a notebook proxy's.")
    List<String> allowedHosts = new ArrayList<>();

    /** Throws if the dashboard could not start. */
    public void check() {
        Dashboard.checkPort(access(Keys::newSecret));
    }

    /** Starts the dashboard, and says where it is. */
    public Dashboard serve(Workspace workspace, Terminal terminal) {
        Access access = access(workspace::dashboardToken);
        Dashboard dashboard = new Dashboard(workspace.log(), workspace.flags(), access);
        terminal.note("Dashboard at " + dashboard.link());
        return dashboard;
    }

    private Access access(Supplier<String> usualToken) {
        Optional<String> own = Optional.ofNullable(System.getenv("RAVEN_TOKEN")).filter(text -> !text.isEmpty());
        return new Access(
                host == null ? Access.LOOPBACK : host,
                port == null ? OptionalInt.empty() : OptionalInt.of(port),
                allowedHosts,
                own.orElseGet(usualToken),
                own.isPresent());
    }
}
