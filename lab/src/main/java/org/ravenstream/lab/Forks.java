package org.ravenstream.lab;

import java.io.IOException;
import org.ravenstream.runs.store.CheckpointFolder;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.schemas.events.RunOrigin;
import org.ravenstream.schemas.events.StoredFile;

/** Gives a fork its own copy of the state that it starts from, so that it outlives its parent. */
record Forks(CheckpointStore store) {
    /** No trainer has this attempt, so the copies are cleared once the fork has a checkpoint of its own. */
    private static final int BEFORE_ANY_ATTEMPT = 0;

    /** Returns the origin with the copies' places, and without the resume state if that is gone. */
    RunOrigin copy(RunOrigin origin, String run) throws IOException {
        CheckpointFolder folder = new CheckpointFolder(run, BEFORE_ANY_ATTEMPT, origin.getStep());
        StoredFile resumeState = origin.getResumeState();
        boolean resumes = resumeState != null && store.list(origin.getRun()).contains(resumeState.getLocation());
        return RunOrigin.newBuilder(origin)
                .setWeights(copy(origin.getWeights(), folder.locationOf("weights.safetensors")))
                .setAveraged(copy(origin.getAveraged(), folder.locationOf("averaged.safetensors")))
                .setResumeState(resumes ? copy(resumeState, folder.locationOf("resume.safetensors")) : null)
                .setOptimiserStart(resumes ? origin.getOptimiserStart() : origin.getStep())
                .build();
    }

    private StoredFile copy(StoredFile file, String location) throws IOException {
        return store.read(file, in -> store.put(location, in::transferTo));
    }
}
