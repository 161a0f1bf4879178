package org.ravenstream.schemas;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.schemas.events.Answers;
import org.ravenstream.schemas.events.Completions;
import org.ravenstream.schemas.events.Probes;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.Samples;
import org.ravenstream.schemas.events.ShardHeader;

/** The kinds of job. Events carry their labels. */
@API(status = API.Status.STABLE)
public enum Task {
    GENERATE("samples", Samples.class, Domain.MATRICES, null),
    COMPLETE("completions", Completions.class, Domain.MATRICES, Split.TEST),
    PROBE("probes", Probes.class, Domain.MATRICES, Split.PROBE),
    ANSWER("answers", Answers.class, Domain.CHOICES, null) {
        @Override
        Optional<Split> split(Map<String, String> settings) {
            return Optional.ofNullable(settings.get("split")).flatMap(Split::labelled);
        }
    };

    final String topic;
    final Class<? extends SpecificRecord> result;
    private final Domain domain;
    private final @Nullable Split split;

    /**
     * All that the log's readers need to know. Topics, archives, scheduling and deleting follow from it.
     *
     * @param result the event that a job writes, whose first field is its {@link ShardHeader}
     * @param split the one that its jobs wait for and read
     */
    Task(String topic, Class<? extends SpecificRecord> result, Domain domain, @Nullable Split split) {
        this.topic = topic;
        this.result = result;
        this.domain = domain;
        this.split = split;
    }

    public static Task labelled(String label) {
        return find(label).orElseThrow(() -> new IllegalArgumentException("unknown task '" + label + "'"));
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    @API(status = API.Status.INTERNAL)
    public static List<Task> about(Domain domain) {
        return Stream.of(values()).filter(task -> task.domain == domain).toList();
    }

    /** The puzzles that a task is about. Another program's own tasks are taken to be about matrices. */
    @API(status = API.Status.INTERNAL)
    public static Domain domainOf(String label) {
        return find(label).map(task -> task.domain).orElse(Domain.MATRICES);
    }

    /** Whether every evaluator of its puzzles sees its results. Other programs' own tasks are taken to be so. */
    @API(status = API.Status.INTERNAL)
    public static boolean isSeenByAll(String label) {
        return find(label)
                .map(task ->
                        List.of(Samples.class, Completions.class, Answers.class).contains(task.result))
                .orElse(true);
    }

    /** The split that a recipe's jobs read, if any. */
    @API(status = API.Status.INTERNAL)
    public static Optional<Split> splitFor(Recipe recipe) {
        return find(recipe.getTask()).flatMap(task -> task.split(recipe.getSettings()));
    }

    Optional<Split> split(Map<String, String> settings) {
        return Optional.ofNullable(split);
    }

    private static Optional<Task> find(String label) {
        return Stream.of(values()).filter(task -> task.label().equals(label)).findFirst();
    }
}
