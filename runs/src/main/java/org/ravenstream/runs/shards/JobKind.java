package org.ravenstream.runs.shards;

import java.util.List;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topic;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Answers;
import org.ravenstream.schemas.events.Completions;
import org.ravenstream.schemas.events.Probes;
import org.ravenstream.schemas.events.Samples;
import org.ravenstream.schemas.events.ShardHeader;

/** A kind of job: the puzzles that it is about, and where its results go. Archives and exports follow from this. */
public record JobKind<V extends SpecificRecord>(
        Task task, Domain domain, Topic<V> topic, Function<V, ShardHeader> header) {
    public static final JobKind<Samples> GENERATE =
            new JobKind<>(Task.GENERATE, Domain.MATRICES, Topics.SAMPLES, Samples::getHeader);
    public static final JobKind<Completions> COMPLETE =
            new JobKind<>(Task.COMPLETE, Domain.MATRICES, Topics.COMPLETIONS, Completions::getHeader);
    public static final JobKind<Probes> PROBE =
            new JobKind<>(Task.PROBE, Domain.MATRICES, Topics.PROBES, Probes::getHeader);
    public static final JobKind<Answers> ANSWER =
            new JobKind<>(Task.ANSWER, Domain.CHOICES, Topics.ANSWERS, Answers::getHeader);

    private static final List<JobKind<?>> ALL = List.of(GENERATE, COMPLETE, PROBE, ANSWER);

    public static List<JobKind<?>> about(Domain domain) {
        return ALL.stream().filter(kind -> kind.domain() == domain).toList();
    }
}
