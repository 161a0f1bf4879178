package org.ravenstream.cli.wiring;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.ravenstream.cli.view.Terminal;
import org.ravenstream.dashboard.web.Access;
import org.ravenstream.dashboard.web.Dashboard;
import org.ravenstream.eventlog.EventLog;
import picocli.CommandLine.Option;

/** The options that say where the dashboard listens. */
public final class DashboardOptions {
    @Option(
            names = "--port",
            paramLabel = "N",
            order = 70,
            description = "The dashboard's. Default: " + Access.USUAL_PORT + " if it is free.")
    @Nullable
    Integer port;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            order = 71,
            description = "Where it listens. Beyond loopback it needs RAVEN_TOKEN.")
    String host = Access.LOOPBACK;

    @Option(
            names = "--allow-host",
            paramLabel = "NAME",
            order = 72,
            split = ",",
            description = "Also answer to this name, such as a notebook proxy's.")
    List<String> allowedHosts = new ArrayList<>();

    /** Throws if the dashboard could not start. */
    public Access access() {
        Access access = new Access(
                host,
                port == null ? OptionalInt.empty() : OptionalInt.of(port),
                allowedHosts,
                Optional.ofNullable(System.getenv("RAVEN_TOKEN")).filter(text -> !text.isEmpty()));
        Dashboard.checkPort(access);
        return access;
    }

    /** Starts the dashboard, and says where it is. */
    public static Dashboard serve(EventLog log, Access access, Terminal terminal) {
        Dashboard dashboard = new Dashboard(log, access);
        terminal.note("Dashboard at " + dashboard.address() + (access.token().isPresent() ? "?token=YOUR-TOKEN" : ""));
        return dashboard;
    }
}
