package org.ravenstream.runs.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.primitives.ImmutableLongArray;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.ravenstream.puzzles.files.PuzzleFile;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.iraven.ComponentRule;
import org.ravenstream.puzzles.iraven.SymbolicPuzzle;
import org.ravenstream.puzzles.pictures.Pictures;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetPuzzle;
import org.ravenstream.schemas.events.PanelShape;
import org.ravenstream.schemas.events.SplitSeal;

/** Makes the events of eight-choice puzzles, and their fingerprints. */
public final class PuzzleEvents {
    private PuzzleEvents() {}

    public static DatasetPuzzle of(Split split, int index, SymbolicPuzzle puzzle) {
        return new DatasetPuzzle(
                split.label(),
                index,
                puzzle.configuration().label(),
                puzzle.rules().stream().map(ComponentRule::label).distinct().toList(),
                puzzle.target(),
                puzzle.panels().stream()
                        .map(panel -> panel.stream()
                                .map(shape -> new PanelShape(
                                        shape.component(),
                                        shape.slot(),
                                        shape.type(),
                                        shape.size(),
                                        shape.colour(),
                                        shape.angle()))
                                .toList())
                        .toList(),
                0,
                ByteBuffer.allocate(0),
                "");
    }

    public static DatasetPuzzle of(Split split, int index, PuzzleFile file) {
        Pictures pictures = file.puzzle().pictures();
        return new DatasetPuzzle(
                split.label(),
                index,
                file.group(),
                file.rules(),
                file.puzzle().target(),
                List.of(),
                pictures.side(),
                ByteBuffer.wrap(pictures.deflate()),
                file.name());
    }

    /** A hash of a puzzle's content and labels. A seal's digest is taken over these. */
    public static long fingerprintOf(DatasetPuzzle puzzle) {
        Hasher hash = Hashing.sha256()
                .newHasher()
                .putString(
                        Topics.key(
                                puzzle.getGroup(),
                                String.join(",", puzzle.getRules()),
                                puzzle.getTarget(),
                                puzzle.getSide()),
                        UTF_8)
                .putBytes(puzzle.getPixels().duplicate());
        for (List<PanelShape> panel : puzzle.getShapes()) {
            hash.putInt(panel.size());
            panel.forEach(shape -> IntStream.of(
                            shape.getComponent(),
                            shape.getSlot(),
                            shape.getType(),
                            shape.getSize(),
                            shape.getColour(),
                            shape.getAngle())
                    .forEach(hash::putInt));
        }
        return hash.hash().asLong();
    }

    static SplitSeal sealOf(Split split, ImmutableLongArray fingerprints) {
        Hasher digest = Hashing.sha256().newHasher();
        fingerprints.forEach(digest::putLong);
        return new SplitSeal(split.label(), fingerprints.length(), digest.hash().toString());
    }
}
