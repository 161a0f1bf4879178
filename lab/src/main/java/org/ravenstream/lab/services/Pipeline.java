package org.ravenstream.lab.services;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ravenstream.coordinator.Coordinator;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.builtin.BuiltInEvaluators;
import org.ravenstream.evaluators.dynamics.DynamicsService;
import org.ravenstream.evaluators.streams.EvaluatorService;
import org.ravenstream.eventlog.Reasons;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.lab.workspace.DataDirectory;
import org.ravenstream.lab.workspace.Workspace;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.producers.Producer;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Suggestions;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.EvaluatorId;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.service.Service;
import org.ravenstream.runs.store.CheckpointStore;
import org.ravenstream.samplers.Sampler;
import org.ravenstream.trainer.Trainer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Services, each on a thread of its own and restarted if it fails, unless the log has refused this process.
 *
 * <p>Each runs under a lock in the data directory. With the embedded broker there is one lock for each service, which
 * passes to another command when its holder exits. On a cluster a service takes the first free one of any number.
 */
public final class Pipeline implements AutoCloseable {
    public static final Set<Role> ALL_ROLES =
            Set.of(Role.PRODUCER, Role.COORDINATOR, Role.TRAINER, Role.SAMPLER, Role.EVALUATOR);

    private static final Logger LOG = LoggerFactory.getLogger(Pipeline.class);
    private static final Duration LOCK_RETRY = Duration.ofMillis(500);
    private static final Duration RESTART_DELAY = Duration.ofSeconds(3);

    private static final Duration SAME_OUTAGE = Duration.ofSeconds(30);

    private final Workspace workspace;
    private final DataDirectory directory;
    private final StopSignal stop = new StopSignal();
    private final List<Thread> threads = new ArrayList<>();

    /**
     * Starts the services of these roles, with a trainer and a sampler for each device.
     *
     * @param wants the runs that a coordinator here carries out even if no command wants them
     */
    public Pipeline(Workspace workspace, Set<Role> roles, Devices devices, List<String> wants) throws IOException {
        this(workspace, roles, devices, wants, evaluator -> true);
    }

    /** Starts only some evaluators. */
    public static Pipeline ofEvaluators(Workspace workspace, Set<String> names) throws IOException {
        return new Pipeline(workspace, Set.of(Role.EVALUATOR), Devices.NONE, List.of(), names::contains);
    }

    /** Starts one evaluator that is neither built in nor a plugin. */
    public static Pipeline of(Workspace workspace, Evaluator evaluator) throws IOException {
        Plugins.checkEvaluatorNames(Stream.of(evaluator.name()));
        Pipeline pipeline = new Pipeline(workspace, Set.of(), Devices.NONE, List.of());
        pipeline.addEvaluator(evaluator);
        pipeline.threads.forEach(Thread::start);
        return pipeline;
    }

    /** An evaluator that this process could run. */
    public static EvaluatorId evaluatorNamed(String name) {
        Map<String, EvaluatorId> known = new TreeMap<>(Map.of(BuiltIn.DYNAMICS, DynamicsService.ID));
        evaluators(Path.of("")).forEach(evaluator -> known.put(evaluator.name(), idOf(evaluator)));
        return Optional.ofNullable(known.get(name))
                .orElseThrow(() -> new InvalidInputException("there is no evaluator '" + name
                        + "' here or in --plugins; " + Suggestions.cure(name, known.keySet())));
    }

    public static EvaluatorId idOf(Evaluator evaluator) {
        return new EvaluatorId(evaluator.name(), evaluator.version(), evaluator.domain());
    }

    private Pipeline(
            Workspace workspace, Set<Role> roles, Devices devices, List<String> wants, Predicate<String> evaluators)
            throws IOException {
        this.workspace = workspace;
        directory = workspace.openDirectory();
        KafkaLog log = workspace.log();
        for (Role role : roles) {
            switch (role) {
                case PRODUCER -> add(role.label(), slot -> new Producer(log));
                case COORDINATOR -> addWithStore(role.label(), store -> new Coordinator(log, store, wants));
                case TRAINER, SAMPLER -> {
                    for (Device device : devices.all()) {
                        addWithStore(
                                role.label() + "-" + device.name().replace(":", ""),
                                store -> role == Role.TRAINER
                                        ? new Trainer(log, store, device, directory.cache())
                                        : new Sampler(log, store, device, directory.cache()));
                    }
                }
                case EVALUATOR -> addEvaluators(evaluators);
                case COMMAND -> throw new IllegalArgumentException("a command is not a service");
            }
        }
        threads.forEach(Thread::start);
    }

    private static List<Evaluator> evaluators(Path indexes) {
        return Stream.concat(BuiltInEvaluators.create(indexes).stream(), Plugins.evaluators().stream())
                .toList();
    }

    private void addEvaluators(Predicate<String> wanted) {
        evaluators(directory.indexes()).stream()
                .filter(evaluator -> wanted.test(evaluator.name()))
                .forEach(this::addEvaluator);
        if (wanted.test(BuiltIn.DYNAMICS)) {
            add(BuiltIn.DYNAMICS, slot -> new DynamicsService(workspace.log(), stateOf(slot)));
        }
    }

    /** A plugin's lock names its version, so that a new one starts beside the old. */
    private void addEvaluator(Evaluator evaluator) {
        boolean isBuiltIn = BuiltIn.EVALUATORS.contains(evaluator.name());
        add(
                evaluator.name() + (isBuiltIn ? "" : ".v" + evaluator.version()),
                slot -> new EvaluatorService(workspace.log(), evaluator, isBuiltIn, stateOf(slot)));
    }

    private Path stateOf(int slot) {
        return directory.cache().resolve(workspace.log().identity() + "." + slot);
    }

    private void addWithStore(String name, Function<CheckpointStore, Service> service) throws IOException {
        CheckpointStore store = workspace.openStore();
        add(name, slot -> service.apply(store));
    }

    private void add(String name, IntFunction<Service> service) {
        threads.add(new Thread(() -> supervise(name, service), name));
    }

    private void supervise(String name, IntFunction<Service> service) {
        String lastReason = "";
        do {
            long started = System.nanoTime();
            try {
                runUnderLock(name, service);
            } catch (Throwable e) {
                if (workspace.log().refusal().isPresent()) {
                    LOG.info("the {} service was refused", name, e);
                    return;
                }
                boolean isRepeat =
                        Reasons.of(e).equals(lastReason) && System.nanoTime() - started < SAME_OUTAGE.toNanos();
                if (!stop.isRaised() && !isRepeat) {
                    lastReason = Reasons.of(e);
                    LOG.warn("the {} service stopped and will keep trying: {}", name, lastReason);
                    LOG.info("the cause", e);
                }
            }
        } while (!stop.await(RESTART_DELAY));
    }

    private void runUnderLock(String name, IntFunction<Service> service) throws IOException {
        int slot = 0;
        while (!stop.isRaised()) {
            Path lock =
                    directory.locks().resolve(String.join(".", workspace.log().identity(), name, String.valueOf(slot)));
            if (workspace.locksInUse().add(lock)) {
                try (FileChannel channel =
                        FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    if (channel.tryLock() != null) {
                        service.apply(slot).run(stop);
                        return;
                    }
                } finally {
                    workspace.locksInUse().remove(lock);
                }
            }
            if (workspace.isEmbedded()) {
                stop.await(LOCK_RETRY);
            } else {
                slot++;
            }
        }
    }

    /** Returns once the trainer has saved its state and every service has left. */
    @Override
    public void close() {
        stop.raise();
        threads.forEach(Uninterruptibles::joinUninterruptibly);
    }
}
