package org.ravenstream.cli.cluster;

import com.google.common.reflect.Reflection;
import java.io.IOException;
import java.nio.file.Path;
import org.ravenstream.cli.wiring.WorkspaceOptions;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.runs.store.DirectoryStore;
import org.ravenstream.samplers.Sampler;

/** A sampler whose JVM aborts whenever it opens the weights of step 100, as a fault in native code would. */
public final class AbortingSampler {
    private AbortingSampler() {}

    public static void main(String[] arguments) throws IOException {
        WorkspaceOptions options = new WorkspaceOptions();
        CheckpointStore store = DirectoryStore.open(options.storePath().orElseThrow());
        CheckpointStore fatal = Reflection.newProxy(CheckpointStore.class, (proxy, method, parameters) -> {
            if (parameters[0].toString().contains("/100/")) {
                Runtime.getRuntime().halt(134);
            }
            return method.invoke(store, parameters);
        });
        new Sampler(
                        KafkaLog.connect(options.cluster().orElseThrow()),
                        fatal,
                        Device.CPU,
                        Path.of(System.getProperty("java.io.tmpdir")))
                .run(new StopSignal());
    }
}
