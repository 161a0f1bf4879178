package org.ravenstream.lab;

import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.ravenstream.exchange.importing.Importer;
import org.ravenstream.exchange.importing.Intake;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.runs.service.Presence;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.ImportedRun;
import org.ravenstream.runs.state.Workers;

/** A run that is trained elsewhere, and the files that are to be brought into it. */
public record RunImport(Lab lab, ImportedRun run, Intake files) {
    /** How an import ended. */
    public enum Ending {
        WHOLE,
        SOME_FILES_REFUSED,
        STOPPED_EARLY
    }

    /** Imports files until there are no more. Before each, {@code readOn} updates the lab's view and says whether to go on. */
    public Ending feed(BooleanSupplier readOn) throws IOException {

        Workspace workspace = lab.workspace();
        Workers workers = lab.live().state().workers();
        Importer importer = new Importer(workspace.log(), lab.live(), workspace::openStore, run);
        boolean hasMore = true;
        try (Presence importing =
                new Presence(workspace.log(), Role.COMMAND, List.of(Workers.importOf(run)), List.of())) {
            importing.setWork("importing " + run.name());
            lab.live().await(() -> workers.isAlive(importing.id(), workers.now()));
            while (hasMore && readOn.getAsBoolean() && !run.isPaused() && !run.isDeleted()) {
                hasMore = files.advance(importer, lab.caller()::note);
            }
        }
        lab.live().catchUp();
        files.problems().forEach(problem -> lab.caller().note("raven: not imported: " + problem));
        if (hasMore && !files.isEndless()) {
            lab.caller().note(run.name() + ": the import stopped early. Run the same command to carry on.");
            return Ending.STOPPED_EARLY;
        }
        return files.problems().isEmpty() ? Ending.WHOLE : Ending.SOME_FILES_REFUSED;
    }
}
