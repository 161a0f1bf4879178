package org.ravenstream.models.setmodel;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Linear;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.probe.Layers;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.matrix.Matrix;

/** The network that answers {@link BackgroundQuestion}s: all of a matrix but its lead. It never sees another row. */
final class Background {
    private static final int QUESTIONS_PER_MATRIX = Matrix.PANELS * BackgroundRole.ALL.size();
    private static final Supplier<Array> LOG_ANSWER_COUNTS = Suppliers.memoize(BackgroundQuestion::logAnswerCounts);

    /** A residual MLP that starts as the identity. */
    private record Block(Linear expand, Linear contract) {}

    private final int width;
    private final Linear facts;
    private final List<Block> blocks = new ArrayList<>();
    private final Linear head;

    Background(Parameters parameters, int width, int depth) {
        this.width = width;
        facts = Linear.unbiased(
                parameters, "background.facts", BackgroundQuestion.FACTS, width, Initialiser.normal(0.3));
        for (int i = 0; i < depth; i++) {
            String name = "background." + i;
            blocks.add(new Block(
                    Linear.of(parameters, name + ".expand", width, 2 * width),
                    Linear.unbiased(parameters, name + ".contract", 2 * width, width, Initialiser.ZEROS)));
        }
        head = Linear.of(parameters, "background.head", width, SetClass.ALL.size(), Initialiser.fanIn(width));
    }

    /** The matrices that map hidden vectors to hidden vectors. */
    List<Parameter> hiddenMatrices() {
        return blocks.stream()
                .flatMap(block -> Stream.of(block.expand(), block.contract()))
                .map(Linear::weight)
                .toList();
    }

    Layers layers() {
        return Layers.ofBlocks(blocks.size());
    }

    /** Every question about some matrices, with the answers that they hold. */
    static Map<String, Array> inputs(List<Tokens> batch) {
        Questions questions = new Questions(batch.size() * QUESTIONS_PER_MATRIX);
        float[] asked = new float[batch.size() * QUESTIONS_PER_MATRIX];
        float[] answers = new float[asked.length];
        float[] answered = new float[asked.length];
        float[] answerCounts = new float[asked.length];
        float[] logCounts = LOG_ANSWER_COUNTS.get().values();
        int at = 0;
        for (Tokens tokens : batch) {
            for (int panel = 0; panel < Matrix.PANELS; panel++) {
                for (BackgroundRole role : BackgroundRole.ALL) {
                    BackgroundQuestion question = new BackgroundQuestion(tokens, panel / 3, panel % 3, role);
                    int row = questions.add(question);
                    if (question.isAnswered()) {
                        int answer = question.classOfAnswer();
                        answers[at] = answer;
                        answered[at] = 1;
                        answerCounts[at] = logCounts[questions.situation(row) * SetClass.ALL.size() + answer];
                    }
                    asked[at++] = row;
                }
            }
        }
        Map<String, Array> inputs = new HashMap<>(questions.inputs());
        inputs.put("asked", Array.of(asked, at));
        inputs.put("answers", Array.of(answers, at));
        inputs.put("answered", Array.of(answered, at));
        inputs.put("answerCounts", Array.of(answerCounts, at));
        return inputs;
    }

    /** The log-probability of what each lead leaves of the matrices in {@link #inputs}, as (matrix, lead). */
    Tensor logLikelihoods(Trace trace) {
        List<Tensor> hidden = hidden(trace);
        Tensor asked = trace.input("asked");
        for (int i = 0; i < hidden.size(); i++) {
            Tensor layer = hidden.get(i).select(0, asked).reshape(-1, QUESTIONS_PER_MATRIX, width); // (B, question, D)
            trace.mark(Layers.ofBlock(i), layer);
        }
        return logProbabilities(hidden)
                .pick(asked, trace.input("answers"))
                .minus(trace.input("answerCounts"))
                .times(trace.input("answered"))
                .reshape(-1, QUESTIONS_PER_MATRIX) // (B, question)
                .matmul(trace.constant(questionsLeftByLeads()));
    }

    /** The probability of each {@link SetClass} for {@link Questions#inputs}, as (question, class). */
    Tensor probabilities(Trace trace) {
        return logProbabilities(hidden(trace)).exp();
    }

    private List<Tensor> hidden(Trace trace) {
        List<Tensor> outputs = new ArrayList<>();
        // A product with so few facts is quicker than an embedding, whose gradient is summed row by row.
        Tensor h = facts.apply(trace.input(Questions.FACTS).multiHot(BackgroundQuestion.FACTS))
                .asFloat();
        for (Block block : blocks) {
            h = h.plus(block.contract().apply(block.expand().apply(normalise(h)).reluInPlace()));
            outputs.add(h);
        }
        return outputs;
    }

    /** The head scores one set of each class, so a class counts as often as it has sets. */
    private Tensor logProbabilities(List<Tensor> hidden) {
        Tensor last = hidden.get(hidden.size() - 1);
        Tensor logCounts = last.trace()
                .constant(LOG_ANSWER_COUNTS.get())
                .select(0, last.trace().input(Questions.SITUATIONS));
        return head.apply(normalise(last)).plus(logCounts).logSoftmax();
    }

    private Tensor normalise(Tensor h) {
        return h.layerNorm(width, 1e-5);
    }

    private static Array questionsLeftByLeads() {
        int leads = Lead.ALL.size();
        return Array.tabulate(List.of(QUESTIONS_PER_MATRIX, leads), at -> {
            BackgroundRole role = BackgroundRole.ALL.get(at / leads % BackgroundRole.ALL.size());
            return Lead.ALL.get(at % leads).stages().stream().anyMatch(stage -> stage.contains(role)) ? 1 : 0;
        });
    }
}
