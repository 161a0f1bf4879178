package org.ravenstream.runs.shards;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecord;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.rules.Rule;
import org.ravenstream.schemas.events.Completions;
import org.ravenstream.schemas.events.Samples;

/** A kind of job that makes matrices, and how to unpack its events. Unpacking throws if an event is misshapen. */
public record ShardTopic<V extends SpecificRecord>(JobKind<V> kind, Function<V, ShardContent> unpack) {

    public static final ShardTopic<Samples> SAMPLES =
            new ShardTopic<>(JobKind.GENERATE, samples -> ShardContent.generated(Matrix.unpack(samples.getMatrices())));

    public static final ShardTopic<Completions> COMPLETIONS = new ShardTopic<>(JobKind.COMPLETE, ShardTopic::completed);

    /** Only the last panel comes from the model, so it cannot improve its score by changing the puzzle. */
    private static ShardContent completed(Completions completions) {
        List<Matrix> puzzles = Matrix.unpack(completions.getPuzzles());
        int particles = completions.getParticles();
        ByteBuffer panels = completions.getPanels().duplicate();
        checkArgument(
                completions.getRules().size() == puzzles.size()
                        && panels.remaining() == (long) puzzles.size() * particles * Matrix.PANEL_CELLS,
                "the rules and answers do not fit %s puzzles",
                puzzles.size());
        List<Matrix> matrices = new ArrayList<>();
        List<Rule> rules = new ArrayList<>();
        byte[] panel = new byte[Matrix.PANEL_CELLS];
        for (int answer = 0; panels.hasRemaining(); answer++) {
            panels.get(panel);
            matrices.add(puzzles.get(answer / particles).withLastPanel(panel));
            rules.add(new Rule(completions.getRules().get(answer / particles)));
        }
        return new ShardContent(matrices, rules, particles, completions.getOwnRule());
    }
}
