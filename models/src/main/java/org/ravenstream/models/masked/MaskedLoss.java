package org.ravenstream.models.masked;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.ravenstream.models.family.MatrixObjective;
import org.ravenstream.models.forward.Forward;
import org.ravenstream.models.masked.Tokeniser.Questioner;
import org.ravenstream.models.probe.Representation;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.matrix.Matrix;

/**
 * The bound of masked diffusion on −log p(x), in nats for each token (Sahoo et al. 2024), taken block by block (Arriola
 * et al. 2025). The end of an order of revealing is hidden. If that begins with k tokens of a block, then
 *
 * <pre>L = E[ 1/k · Σ −log p(xⁱ | the shown tokens) ], over those k tokens i.</pre>
 *
 * @param skew the number shown is the largest of so many uniform draws. At 1 the loss is the bound; more spends the
 *     steps on late tokens, which the earlier ones say most about
 */
record MaskedLoss(RowNetwork network, Revealing revealing, int skew)
        implements MatrixObjective, Representation, Forward.Source {
    /** Three noised rows and then two clean ones. A noised row reads the clean rows above it, so one pass scores all. */
    private static final List<List<Integer>> ROW_BY_ROW =
            List.of(List.of(), List.of(3), List.of(3, 4), List.of(), List.of());

    @Override
    public Map<String, Array> inputs(List<Matrix> batch, RandomGenerator random) {
        Exam exam = new Exam(batch.size() * (isRowByRow() ? Matrix.ROWS : 1));
        List<Scene> scenes = new ArrayList<>();
        for (Matrix matrix : batch) {
            List<Row> clean = network.tokeniser().rows(matrix);
            int firstRow = scenes.size() * Matrix.ROWS;
            if (isRowByRow()) {
                List<Row> rows = new ArrayList<>();
                for (Row row : clean) {
                    rows.addAll(noise(List.of(row), exam, firstRow + rows.size(), random));
                }
                rows.addAll(clean.subList(0, Matrix.ROWS - 1));
                scenes.add(new Scene(rows, ROW_BY_ROW));
            } else {
                scenes.add(Scene.of(noise(clean, exam, firstRow, random)));
            }
        }
        Map<String, Array> inputs = network.inputs(scenes);
        inputs.putAll(exam.inputs());
        return inputs;
    }

    private boolean isRowByRow() {
        return revealing != Revealing.RANDOM;
    }

    /** Hides some of these rows' tokens, and adds the questions about them to the exam. */
    private List<Row> noise(List<Row> clean, Exam exam, int firstRow, RandomGenerator random) {
        int length = network.tokeniser().tokensPerRow();
        int[] places = revealing.draw(clean.size(), length, random);
        int shown = 0;
        for (int i = 0; i < skew; i++) {
            shown = Math.max(shown, random.nextInt(places.length));
        }
        List<Row> noised = Row.hide(clean, Arrays.copyOfRange(places, shown, places.length));
        List<Questioner> questioners =
                noised.stream().map(network.tokeniser()::questioner).toList();
        int block = revealing.blockSize(length);
        int k = block - shown % block;
        for (int i = shown; i < shown + k; i++) {
            int row = places[i] / length;
            int place = places[i] % length;
            if (!clean.get(row).hides(place)) {
                Question question = questioners.get(row).ask(noised.get(row), place);
                exam.add(firstRow + row, question, clean.get(row).get(place), 1.0 / k);
            }
        }
        return noised;
    }

    /** The cells are not read: tokens are worked out in Java, and come as inputs. */
    @Override
    public Tensor loss(Tensor cells) {
        int rows = isRowByRow() ? ROW_BY_ROW.size() : Matrix.ROWS;
        return Exam.crossEntropy(network.terms(cells.trace(), rows, Matrix.ROWS));
    }

    @Override
    public Map<String, Array> inputsAt(List<Matrix> matrices, double time) {
        return network.inputs(
                matrices.stream().map(network.tokeniser()::rows).map(Scene::of).toList());
    }

    @Override
    public void trace(Trace trace) {
        network.terms(trace, Matrix.ROWS, Matrix.ROWS);
    }

    @Override
    public Forward forward() {
        return Forward.ofTokens(matrices -> inputsAt(matrices, 0), trace -> {
            Tensor terms = network.terms(trace, Matrix.ROWS, Matrix.ROWS); // (B·R, term)
            return Map.of("terms", terms.unflatten(0, -1, Matrix.ROWS));
        });
    }
}
