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

    public WorkspaceOptions workspace() {
        return workspace;
    }

    public DeviceOptions hardware() {
        return hardware;
    }
}
