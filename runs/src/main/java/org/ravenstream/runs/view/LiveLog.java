package org.ravenstream.runs.view;

import com.google.common.collect.Sets;
import com.google.common.math.LongMath;
import com.google.common.util.concurrent.Uninterruptibles;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ravenstream.eventlog.EventLog;
import org.ravenstream.eventlog.LogReader;
import org.ravenstream.eventlog.Place;
import org.ravenstream.eventlog.StopSignal;
import org.ravenstream.eventlog.UnavailableException;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.EvaluatorId;
import org.ravenstream.runs.metrics.Scorecard;
import org.ravenstream.runs.state.LogState;
import org.ravenstream.runs.state.Run;
import org.ravenstream.runs.state.TrainedRun;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DeadLetter;
import org.ravenstream.schemas.events.Findings;
import org.ravenstream.schemas.events.Metrics;

/** A read-only fold of the whole log, for showing to a user. It belongs to one thread, but its views do not. */
public final class LiveLog implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(250);

    private record Finished(int revision, RunStatus status) {}

    private final EventLog log;
    private final LogReader reader;
    private final LogState state;
    private final Results results = new Results();
    private final List<Scorecard> arrived = new ArrayList<>();
    private final Map<String, Finished> finished = new HashMap<>();
    private final Map<String, DeadLetter> letters = new HashMap<>();
    private boolean isCaughtUp;

    public LiveLog(EventLog log) {
        this.log = log;
        reader = log.viewer();
        state = LogState.following(reader);
        reader.on(Topics.PROGRESS, results::apply);
        reader.on(Topics.SCALARS, results::apply);
        reader.on(Topics.FINDINGS, results::apply);
        reader.on(
                Topics.DEAD_LETTERS,
                letter -> letters.put(Topics.DEAD_LETTERS.key().apply(letter), letter));
        reader.onTimed(Topics.METRICS, (metrics, time) -> {
            if (BuiltIn.EVALUATORS.contains(metrics.getEvaluator()) && results.isBehind(metrics)) {
                return;
            }
            Scorecard card = results.apply(metrics, time);
            if (isCaughtUp) {
                arrived.add(card);
            }
        });
        try {
            reader.catchUp();
        } catch (RuntimeException e) {
            reader.close();
            throw e;
        }
        isCaughtUp = true;
    }

    /** Reads on briefly, and hands over the figures that have come since the last call. */
    public void poll(BiConsumer<Run, Scorecard> listener) {
        poll(POLL, listener);
    }

    public void poll(Duration patience, BiConsumer<Run, Scorecard> listener) {
        readOn(() -> reader.poll(patience), listener);
    }

    /** Sleeps until there is something to read, for a few seconds at most. */
    public void awaitNews(StopSignal stop) {
        readOn(() -> reader.awaitNews(stop), (run, card) -> {});
    }

    private void readOn(Runnable reading, BiConsumer<Run, Scorecard> listener) {
        try {
            reading.run();
        } catch (UnavailableException registryIsDown) {
            Uninterruptibles.sleepUninterruptibly(POLL);
        }
        log.throwIfRefused();
        arrived.forEach(
                card -> state.runs().withId(card.header().getRun()).ifPresent(run -> listener.accept(run, card)));
        arrived.clear();
        state.runs().deleted().forEach(results::forget);
    }

    public void poll() {
        poll((run, card) -> {});
    }

    /** Reads on until a condition on the log's state holds. */
    public void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            poll();
        }
    }

    public void catchUp() {
        reader.catchUp();
    }

    public void readThrough(Place written) {
        reader.readThrough(written);
    }

    public LogState state() {
        return state;
    }

    public List<Run> runs() {
        return state.runs().all();
    }

    public List<String> namesOfRunsOn(String dataset) {
        return runs().stream()
                .filter(run -> run.request().getDataset().equals(dataset))
                .map(Run::name)
                .toList();
    }

    public Run named(String name) {
        return state.runs()
                .named(name)
                .orElseThrow(
                        () -> RunView.noRun(name, runs().stream().map(Run::name).toList()));
    }

    /** Judged by this machine's clock, since the log's own time stands still once every worker is dead. */
    public RunStatus status(Run run) {
        // Judging a trained run walks all its jobs, so a finished one is not judged again until it changes.
        Finished known = finished.get(run.id());
        if (known != null
                && known.revision() == run.revision()
                && !state.workers().isBeingImported(run, Instant.now())) {
            return known.status();
        }
        RunStatus status = RunStatus.of(run, state, results, Instant.now());
        if (status.state() == RunStatus.State.FINISHED) {
            finished.put(run.id(), new Finished(run.revision(), status));
        }
        return status;
    }

    public Evaluation evaluation(Run run) {
        return Evaluation.of(run, state.jobs(), results.cards(run));
    }

    /** How far an evaluator has come with a run. Results such as probes do not count, since many evaluators never see them. */
    public Coverage coverage(Run run, EvaluatorId id) {
        String evaluator = id.name();
        int version = id.version();
        Predicate<String> counts = recipe -> run.plan()
                .recipe(recipe)
                .filter(known -> Task.isSeenByAll(known.getTask()))
                .isPresent();
        long drawn = run.jobs()
                .filter(job ->
                        counts.test(job.recipe()) && state.jobs().get(job).isDone())
                .count();
        ToLongFunction<Predicate<Metrics>> shards = wanted -> results.cards(run).all().stream()
                .map(Scorecard::header)
                .filter(card -> card.getMean() == null && Task.isSeenByAll(card.getTask()))
                .filter(wanted)
                .mapToLong(Metrics::getShards)
                .sum();
        if (evaluator.equals(BuiltIn.DYNAMICS)) {
            // It sees a shard once through each built-in evaluator, and only when their figures are final.
            long finals =
                    shards.applyAsLong(card -> card.getIsFinal() && BuiltIn.EVALUATORS.contains(card.getEvaluator()));
            long unseen = LongMath.divide(
                    Math.max(0, finals - results.findings(run).getShards()),
                    BuiltIn.evaluatorsOf(domainOf(run)).size(),
                    RoundingMode.CEILING);
            return new Coverage(drawn, Math.max(0, drawn - unseen), 0);
        }
        if (id.domain() != domainOf(run)) {
            return Coverage.NOTHING;
        }
        long scored = shards.applyAsLong(card ->
                card.getEvaluator().equals(evaluator) && card.getVersion() == version && counts.test(card.getRecipe()));
        long refused = letters.values().stream()
                .filter(letter -> letter.getRun().equals(run.id())
                        && letter.getConsumer().equals(evaluator)
                        && letter.getVersion() == version)
                .count();
        return new Coverage(drawn, scored, refused);
    }

    /** The newest version of each evaluator that has published figures or refused a shard. */
    public Map<String, EvaluatorId> evaluators() {
        Stream<EvaluatorId> scoring = runs().stream()
                .flatMap(run -> results.cards(run).all().stream())
                .map(Scorecard::header)
                .map(card -> new EvaluatorId(card.getEvaluator(), card.getVersion(), Task.domainOf(card.getTask())));
        Stream<EvaluatorId> refusing = letters.values().stream()
                .filter(letter -> letter.getVersion() > 0)
                .map(letter -> new EvaluatorId(
                        letter.getConsumer(),
                        letter.getVersion(),
                        state.runs().withId(letter.getRun()).map(this::domainOf).orElse(Domain.MATRICES)));
        return Stream.concat(scoring, refusing)
                .collect(Collectors.toMap(
                        EvaluatorId::name,
                        id -> id,
                        BinaryOperator.maxBy(Comparator.comparingInt(EvaluatorId::version)),
                        TreeMap::new));
    }

    public RunView view(Run run) {
        Optional<MatrixSpec> dataset = state.datasets().spec(run.request().getDataset(), MatrixSpec.class);
        Optional<String> parent = Optional.ofNullable(run.request().getOrigin())
                .flatMap(origin -> state.runs().withId(origin.getRun()))
                .map(Run::name);
        return new RunView(
                run.id(),
                run.request(),
                run.plan(),
                status(run),
                List.copyOf(run.reachedSteps()),
                List.copyOf(run.storedCheckpoints().keySet()),
                List.copyOf(Sets.difference(
                        run.checkpoints().keySet(), run.storedCheckpoints().keySet())),
                run.resumedFromStep(),
                run instanceof TrainedRun own ? own.starts() : List.of(),
                domainOf(run),
                dataset.map(MatrixSpec::trained).orElse(RuleSet.ALL),
                dataset.map(MatrixSpec::heldOut).orElse(RuleSet.NONE),
                parent,
                run.amendments().note(),
                results.curve(run),
                scalars(run),
                results.cards(run),
                results.findings(run).getFindings(),
                run.revision() + results.revision(run));
    }

    public Findings findings(Run run) {
        return results.findings(run);
    }

    public Map<String, ScalarCurve> scalars(Run run) {
        return results.scalars(run);
    }

    private Domain domainOf(Run run) {
        return state.datasets()
                .spec(run.request().getDataset())
                .map(DatasetSpec::domain)
                .orElse(Domain.MATRICES);
    }

    /** Every run, oldest first. */
    public List<RunView> views() {
        return runs().stream().map(this::view).toList();
    }

    @Override
    public void close() {
        reader.close();
    }
}
