package org.ravenstream.lab.workspace;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.ravenstream.embedded.SharedCluster;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.store.DirectoryStore;

/** Makes a cluster of a data directory: its broker, its registry and its checkpoint store. */
public final class SharedBroker {
    private SharedBroker() {}

    /** See {@link SharedCluster} for the host and the port. */
    public static SharedCluster open(Connection connection, Optional<String> host, Optional<Integer> port)
            throws IOException {
        if (connection.cluster().isPresent()) {
            throw new InvalidInputException("raven serve broker runs a data directory's own broker, but another is "
                    + "named; leave out --bootstrap, --registry and --properties, and their RAVEN_ variables");
        }
        Map<String, String> settings = new HashMap<>(connection.topicLayout());
        DataDirectory directory = connection.data();
        directory.open();
        Path store = connection.store().orElseThrow().toAbsolutePath().normalize();
        DirectoryStore.open(store);
        settings.put("store", store.toString());
        return new SharedCluster(directory.embedded(), host, port, settings);
    }
}
