package org.ravenstream.notebook;

import com.google.common.collect.Streams;
import com.google.common.io.Closer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.ravenstream.dashboard.web.Access;
import org.ravenstream.dashboard.web.Dashboard;
import org.ravenstream.evaluators.api.Evaluator;
import org.ravenstream.evaluators.dynamics.DynamicsService;
import org.ravenstream.lab.Lab;
import org.ravenstream.lab.plan.Request;
import org.ravenstream.lab.plan.RunPlan;
import org.ravenstream.lab.services.Devices;
import org.ravenstream.lab.services.Pipeline;
import org.ravenstream.lab.services.Plugins;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.torch.LostDevices;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.runs.metrics.EvaluatorId;
import org.ravenstream.runs.service.Presence;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.Workers;
import org.ravenstream.runs.view.Coverage;

/** A lab with the services that Python's calls have needed so far. They go on between calls. */
final class OpenLab implements AutoCloseable {
    private static final Set<Role> SCORING = Set.of(Role.PRODUCER, Role.COORDINATOR, Role.EVALUATOR);
    private static final Set<Role> COMPUTING = Set.of(Role.TRAINER, Role.SAMPLER);

    private record Running(EvaluatorId id, Pipeline pipeline) {}

    private final Closer services = Closer.create();
    private final Map<String, Running> evaluators = new HashMap<>();
    private final Map<String, Integer> versionsUsed = new HashMap<>();
    private final Lab lab;
    private final IOSupplier<Devices> devices;
    private @Nullable Presence scoring;
    private @Nullable Presence computing;
    private @Nullable Dashboard dashboard;

    OpenLab(Lab lab, IOSupplier<Devices> devices) {
        this.lab = lab;
        this.devices = devices;
    }

    Lab lab() {
        return lab;
    }

    void keepUp() throws IOException {
        lab.live().poll(Duration.ZERO, (run, card) -> {});
        lab.logs().advanceIfDue();
        for (Run run : lab.logs().runs()) {
            score(run);
        }
    }

    /** Takes in what has been logged, and says whether that is all of it. */
    boolean follow() {
        return lab.logs().advance();
    }

    List<String> runs() {
        lab.logs().catchUp();
        lab.live().catchUp();
        return lab.live().runs().stream().map(Run::name).toList();
    }

    String train(Call call) throws IOException {
        lab.logs().catchUp();
        lab.live().catchUp();
        RunPlan plan = new Request(
                        call.text("name"),
                        call.text("model"),
                        call.settings(),
                        call.texts("recipes"),
                        call.optional("train").map(Path::of),
                        call.hints())
                .plan(lab.live().state().datasets()::imported);
        startComputing();
        Run run = lab.submit(plan).run();
        compute(run.id());
        return run.name();
    }

    /** Has a run's shards scored. */
    void score(Run run) throws IOException {
        startScoring().want(List.of(Workers.jobsOf(run)));
    }

    /** Has a run trained, or its jobs done. */
    void compute(String want) throws IOException {
        startComputing().want(List.of(want));
    }

    private Presence startScoring() throws IOException {
        if (scoring == null) {
            services.register(lab.serve(SCORING, Devices.NONE)::close);
            scoring = new Presence(lab.workspace().log(), Role.COMMAND);
            services.register(scoring::close);
        }
        return scoring;
    }

    private Presence startComputing() throws IOException {
        if (LostDevices.exist()) {
            throw new IOException("a CUDA error has left this lab unable to use the GPU; close it, and open it again");
        }
        if (computing == null) {
            startScoring();
            Devices chosen = devices.get();
            computing = lab.want(List.of(), chosen, () -> false);
            services.register(computing::close);
            services.register(lab.serve(COMPUTING, chosen)::close);
        }
        return computing;
    }

    /** Nothing shows whether a function has changed, so one without a version scores all history afresh. */
    int evaluate(Call call, Pipe pipe) throws IOException {
        String name = call.text("name");
        stopEvaluator(name);
        follow();
        lab.live().catchUp();
        int newest = Math.max(
                versionsUsed.getOrDefault(name, 0),
                Optional.ofNullable(lab.live().evaluators().get(name))
                        .map(EvaluatorId::version)
                        .orElse(0));
        int version = call.optional("version")
                .map(text -> Assignment.read(Setting.integer("version", 1, 1, Integer.MAX_VALUE), text, "version"))
                .orElse(newest + 1);
        if (version < newest) {
            throw new InvalidInputException("'" + name + "' has reached version " + newest + "; give that or more");
        }
        Evaluator evaluator = new PythonEvaluator(name, version, pipe);
        evaluators.put(name, new Running(Pipeline.idOf(evaluator), Pipeline.of(lab.workspace(), evaluator)));
        versionsUsed.put(name, version);
        return version;
    }

    boolean stopEvaluator(String name) {
        Optional<Running> running = Optional.ofNullable(evaluators.remove(name));
        running.ifPresent(one -> one.pipeline().close());
        return running.isPresent();
    }

    /** How far one of Python's evaluators has come with all runs. */
    Map<String, Object> coverage(String name) {
        boolean isAllIn = follow();
        lab.live().catchUp();
        EvaluatorId id = Optional.ofNullable(evaluators.get(name))
                .orElseThrow(() ->
                        new InvalidInputException("the evaluator '" + name + "' has stopped; call evaluate again"))
                .id();
        Coverage all = lab.live().runs().stream()
                .map(run -> lab.live().coverage(run, id))
                .reduce(Coverage.NOTHING, Coverage::plus);
        return Map.of(
                "drawn",
                all.drawn(),
                "scored",
                all.scored(),
                "refused",
                all.refused(),
                "over",
                isAllIn && all.lag() == 0);
    }

    /** Whether the evaluators that run here, and that no run waits for, have been through a run. */
    boolean hasBeenThrough(Run run) {
        return Streams.concat(
                        evaluators.values().stream().map(Running::id),
                        Plugins.evaluators().stream().map(Pipeline::idOf),
                        Stream.of(DynamicsService.ID))
                .allMatch(id -> lab.live().coverage(run, id).lag() == 0);
    }

    /** A version never tries a shard again, so its figures would be incomplete. */
    List<String> refusalsOf(Run run) {
        return evaluators.values().stream()
                .map(Running::id)
                .filter(id -> lab.live().coverage(run, id).refused() > 0)
                .map(id -> "version " + id.version() + " of the evaluator '" + id.name()
                        + "' refused shards, as raven dead-letters shows; mend it, and raise its version")
                .toList();
    }

    String dashboard() {
        if (dashboard == null) {
            dashboard = new Dashboard(
                    lab.workspace().log(),
                    lab.workspace().flags(),
                    new Access(
                            Access.LOOPBACK,
                            OptionalInt.empty(),
                            List.of(),
                            lab.workspace().dashboardToken(),
                            false));
        }
        return dashboard.link();
    }

    @Override
    public void close() throws IOException {
        try (lab;
                Dashboard last = dashboard;
                services) {
            evaluators.values().forEach(running -> running.pipeline().close());
        }
    }
}
