package org.ravenstream.lab;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ravenstream.exchange.archive.ArchiveWriter;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.view.RunStatus;

/**
 * The runs that a name stood for when it was looked up: one run, or a sweep's. A run that comes later is not among them.
 *
 * @param name a sweep's has no slash at its end
 */
public record RunGroup(Lab lab, String name, boolean isSweep, List<RunHandle> runs) {
    /** Such as {@code the 4 runs of the sweep 'small'}. */
    public String describe() {
        return isSweep
                ? "the " + (runs.size() == 1 ? "one run" : runs.size() + " runs") + " of the sweep '" + name + "'"
                : "the run '" + name + "'";
    }

    /** Where each run stands, a line for each. */
    public List<String> states() {
        return runs.stream().map(run -> run.view().describe()).toList();
    }

    /** Returns once all are saved. Those that train go last, or their trainers would take up the ones that wait. */
    public void pause() {
        runs.stream()
                .sorted(Comparator.comparing(run -> run.state() == RunStatus.State.TRAINING))
                .forEachOrdered(RunHandle::pause);
        runs.forEach(RunHandle::awaitSaved);
    }

    public List<RunHandle> resume() {
        runs.forEach(RunHandle::resume);
        return runs;
    }

    /** Writes one file, or none if any run cannot be archived. */
    public void archive(Path file, boolean withWeights) throws IOException {
        if (!isSweep) {
            runs.get(0).archive(file, withWeights);
            return;
        }
        lab.live().catchUp();
        runs.forEach(run -> run.checkCanBeArchived(withWeights));
        Workspace workspace = lab.workspace();
        ArchiveWriter.writeSweep(
                workspace.log(),
                name,
                runs.stream().map(RunHandle::run).map(Run::id).toList(),
                withWeights ? Optional.of(workspace.openStore()) : Optional.empty(),
                file);
    }

    /** Returns once their files and records are gone. */
    public void delete() throws IOException {
        lab.deleter().delete(runs.stream().map(RunHandle::run).toList(), lab.logs());
    }
}
