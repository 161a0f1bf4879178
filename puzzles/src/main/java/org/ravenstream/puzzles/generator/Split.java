package org.ravenstream.puzzles.generator;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apiguardian.api.API;

/** The parts of a dataset. Each has a random stream of its own. */
@API(status = API.Status.STABLE)
public enum Split {
    /** What models learn from: the trained rules. */
    TRAIN(0),
    /** As large as the training split and on the same rules, but never trained on. */
    CONTROL(1),
    /** Completion puzzles on the trained and the held-out rules, or the eight-choice puzzles that a result is reported on. */
    TEST(2),
    /** For linear probes, on all 40 rules. */
    PROBE(3),
    /** Eight-choice puzzles for choosing among models and checkpoints. */
    VALIDATION(4);

    /** The splits that eight-choice puzzles come in. */
    @API(status = API.Status.INTERNAL)
    public static final List<Split> OF_CHOICES = List.of(TRAIN, VALIDATION, TEST);

    private final int number;

    Split(int number) {
        this.number = number;
    }

    public static Optional<Split> labelled(String label) {
        return Stream.of(values()).filter(split -> split.label().equals(label)).findFirst();
    }

    /** Enters seeds and names partitions, so it never changes. */
    @API(status = API.Status.INTERNAL)
    public int number() {
        return number;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
