package org.ravenstream.cli.commands;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ravenstream.evaluators.dynamics.DynamicsService;
import org.ravenstream.eventlog.kafka.KafkaLog;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.EvaluatorId;
import org.ravenstream.runs.service.Role;
import org.ravenstream.runs.view.Coverage;
import org.ravenstream.runs.view.LiveLog;
import org.ravenstream.runs.view.WorkerListing;
import picocli.CommandLine.Command;

@Command(
        name = "evaluators",
        description = "List the evaluators, and how many shards each is behind.",
        footer = "%nExample: raven evaluators --json")
public final class EvaluatorsCommand extends ListingCommand<EvaluatorsCommand.Listed> {
    /** The version is 0 for one that has published nothing yet. */
    record Listed(String name, int version, long workers, long scored, long refused, long lag) {}

    EvaluatorsCommand() {
        super(
                "No evaluator has run yet. Start a run with raven demo.",
                "name",
                "version",
                "workers",
                "scored",
                "refused",
                "lag");
    }

    @Override
    List<Listed> list(KafkaLog log) {
        try (LiveLog live = new LiveLog(log)) {
            List<String> alive = WorkerListing.of(live.state().workers(), Instant.now()).stream()
                    .filter(worker -> worker.role().equals(Role.EVALUATOR.label())
                            && !worker.work().isEmpty())
                    .map(WorkerListing::work)
                    .toList();
            Map<String, EvaluatorId> versions = new TreeMap<>(live.evaluators());
            if (!versions.isEmpty()) {
                versions.put(BuiltIn.DYNAMICS, DynamicsService.ID);
            }
            alive.forEach(name -> versions.putIfAbsent(
                    name,
                    new EvaluatorId(
                            name,
                            0,
                            BuiltIn.evaluatorsOf(Domain.CHOICES).contains(name) ? Domain.CHOICES : Domain.MATRICES)));
            return versions.entrySet().stream()
                    .map(evaluator -> {
                        Coverage all = live.runs().stream()
                                .map(run -> live.coverage(run, evaluator.getValue()))
                                .reduce(Coverage.NOTHING, Coverage::plus);
                        return new Listed(
                                evaluator.getKey(),
                                evaluator.getValue().version(),
                                Collections.frequency(alive, evaluator.getKey()),
                                all.scored(),
                                all.refused(),
                                all.lag());
                    })
                    .toList();
        }
    }
}
