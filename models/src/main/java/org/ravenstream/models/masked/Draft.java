package org.ravenstream.models.masked;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.Categorical;
import org.ravenstream.models.masked.Question.Option;
import org.ravenstream.models.masked.Tokeniser.Questioner;
import org.ravenstream.puzzles.matrix.Matrix;

/** A matrix that is being drawn. A token's place runs on from one row to the next. */
final class Draft {
    private final Tokeniser tokeniser;
    private final int length;
    private final List<Row> given;
    private final Revealing revealing;
    private final RandomGenerator random;
    private List<Row> rows;

    /** The hidden places, in the order of revealing. */
    private final List<Integer> queue = new ArrayList<>();

    Draft(Tokeniser tokeniser, List<Row> given, Revealing revealing, RandomGenerator random) {
        this.tokeniser = tokeniser;
        this.given = given;
        this.revealing = revealing;
        this.random = random;
        length = tokeniser.tokensPerRow();
        rows = new ArrayList<>(given);
        Arrays.stream(freePlaces()).forEach(queue::add);
    }

    /** The places that were not given, in a fresh order of revealing. */
    private int[] freePlaces() {
        return Arrays.stream(revealing.draw(Matrix.ROWS, length, random))
                .filter(place -> given.get(place / length).hides(place % length))
                .toArray();
    }

    boolean hasHidden() {
        return !queue.isEmpty();
    }

    Scene scene() {
        return Scene.of(List.copyOf(rows));
    }

    /** Draws the next tokens from one pass of the network. */
    void reveal(Logits logits, int count, boolean confident) {
        List<Questioner> seen = rows.stream().map(tokeniser::questioner).toList();
        for (int i = 0; i < count && hasHidden(); i++) {
            int place = queue.remove(confident ? surest(logits, seen) : 0);
            int row = place / length;
            Question question = ask(seen, place);
            List<Option> options = question.options();
            int chosen = Categorical.ofLogits(options.size(), option -> logits.ofOption(row, options.get(option)))
                    .draw(random);
            rows.set(row, rows.get(row).with(place % length, question.draw(options.get(chosen), random)));
        }
    }

    /** Where in the queue the next block's token of least entropy is (Kim et al. 2025). */
    private int surest(Logits logits, List<Questioner> seen) {
        int block = revealing.blockSize(length);
        int surest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < queue.size() && queue.get(i) / block == queue.get(0) / block; i++) {
            double entropy = logits.entropy(
                    queue.get(i) / length, ask(seen, queue.get(i)).options());
            if (entropy < least) {
                least = entropy;
                surest = i;
            }
        }
        return surest;
    }

    private Question ask(List<Questioner> seen, int place) {
        return seen.get(place / length).ask(rows.get(place / length), place % length);
    }

    /** Hides a share of a row's drawn tokens as training would: those that come last in a fresh order. */
    void remask(int row, double share) {
        int[] own = Arrays.stream(freePlaces())
                .filter(place -> place / length == row)
                .toArray();
        int[] last = Arrays.copyOfRange(own, own.length - (int) Math.ceil(share * own.length), own.length);
        rows = new ArrayList<>(Row.hide(rows, last));
        Arrays.stream(last).forEach(queue::add);
    }

    Matrix matrix() {
        return tokeniser.matrix(rows, random);
    }
}
