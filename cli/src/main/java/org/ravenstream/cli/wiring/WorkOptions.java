package org.ravenstream.cli.wiring;

import picocli.CommandLine.Mixin;

/** The options of every command that carries out runs. */
public final class WorkOptions {
    @Mixin
    DashboardOptions dashboard = new DashboardOptions();

    @Mixin
    DeviceOptions hardware = new DeviceOptions();

    @Mixin
    WorkspaceOptions workspace = new WorkspaceOptions();

    /** Nobody watches, so there is no dashboard unless a port is given. */
    public boolean unattended;

    public WorkspaceOptions workspace() {
        return workspace;
    }

    public DeviceOptions hardware() {
        return hardware;
    }
}
