package org.ravenstream.cli.wiring;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ravenstream.coordinator.Coordinator;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.builtin.BuiltInEvaluators;
import org.ravenstream.evaluators.streams.EvaluatorService;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.service.Role;
import org.ravenstream.eventlog.service.Service;
import org.ravenstream.eventlog.service.StopSignal;
import org.ravenstream.producers.Producer;
import org.ravenstream.samplers.Sampler;
import org.ravenstream.trainer.Trainer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All services, each on a thread of its own. A data directory has one of each: a service waits for its lock, so it
 * passes to another command when its holder exits.
 */
final class Pipeline implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Pipeline.class);
    private static final Duration LOCK_RETRY = Duration.ofMillis(500);
    private static final Duration RESTART_DELAY = Duration.ofSeconds(3);

    private final StopSignal stop = new StopSignal();
    private final List<Thread> threads = new ArrayList<>();

    Pipeline(Workspace workspace) {
        EventLog log = workspace.log();
        String identity = log.identity();
        Path cache = workspace.directory().cache();
        Map<String, Service> services = new LinkedHashMap<>();
        services.put(Role.PRODUCER.label(), new Producer(log));
        services.put(Role.COORDINATOR.label(), new Coordinator(log, workspace.store()));
        services.put(Role.TRAINER.label(), new Trainer(log, workspace.store()));
        services.put(Role.SAMPLER.label(), new Sampler(log, workspace.store()));
        for (Evaluator evaluator : BuiltInEvaluators.create(cache.resolve("memorization"))) {
            services.put(evaluator.name(), new EvaluatorService(log, evaluator, true, cache.resolve(identity)));
        }
        services.forEach((name, service) -> {
            Path lock = workspace.directory().locks().resolve(identity + "." + name);
            threads.add(new Thread(() -> supervise(name, service, lock), name));
        });
        threads.forEach(Thread::start);
    }

    private void supervise(String name, Service service, Path lock) {
        do {
            try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                while (channel.tryLock() == null) {
                    if (stop.await(LOCK_RETRY)) {
                        return;
                    }
                }
                service.run(stop);
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
                if (!stop.isRaised()) {
                    LOG.warn("the {} service stopped and will restart: {}", name, Reasons.of(e));
                    LOG.info("the cause", e);
                }
            }
        } while (!stop.await(RESTART_DELAY));
    }

    /** Returns once the trainer has saved its state and every service has left. */
    @Override
    public void close() {
        stop.raise();
        threads.forEach(Uninterruptibles::joinUninterruptibly);
    }
}
