package org.ravenstream.models.masked;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ravenstream.models.masked.Question.Option;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Segments;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;

/**
 * A batch's questions with their answers, and the cross-entropy of them. A question has from a few options to 150, so
 * all options lie end to end.
 */
final class Exam {
    private static final String ROWS = "option-rows";
    private static final String TERMS = "option-terms";
    private static final String COUNTS = "option-counts";
    private static final String OWNERS = "option-questions";
    private static final String ANSWERS = "answers";
    private static final String WEIGHTS = "answer-weights";

    /** An option so many nats behind the best gets no gradient, which would be denormal and slow some CPUs. */
    private static final double HOPELESS = 30;

    private record AnsweredQuestion(int row, List<Option> options, int answer, double weight) {}

    private final List<AnsweredQuestion> entries = new ArrayList<>();
    private final int examples;
    private int optionCount;

    /** The cross-entropy is a mean over so many examples, each of any number of questions. */
    Exam(int examples) {
        this.examples = examples;
    }

    /** Adds a question to a row of {@link RowNetwork#terms}. */
    void add(int row, Question question, int token, double weight) {
        List<Option> options = question.options();
        int code = question.codeOf(token);
        int answer = 0;
        while (options.get(answer).code() != code) {
            answer++;
        }
        entries.add(new AnsweredQuestion(row, options, optionCount + answer, weight / examples));
        optionCount += options.size();
    }

    Map<String, Array> inputs() {
        float[] rows = new float[optionCount];
        float[] terms = new float[3 * optionCount];
        float[] counts = new float[optionCount];
        float[] owners = new float[optionCount];
        int at = 0;
        for (int question = 0; question < entries.size(); question++) {
            for (Option option : entries.get(question).options()) {
                rows[at] = entries.get(question).row();
                terms[at] = option.first();
                terms[optionCount + at] = option.second();
                terms[2 * optionCount + at] = option.third();
                counts[at] = option.count();
                owners[at++] = question;
            }
        }
        List<Integer> perQuestion = List.of(entries.size());
        return Map.of(
                ROWS, Array.of(rows, optionCount),
                TERMS, Array.of(terms, 3, optionCount),
                COUNTS, Array.of(counts, optionCount),
                OWNERS, Array.of(owners, optionCount),
                ANSWERS, Array.tabulate(perQuestion, i -> entries.get(i).answer()),
                WEIGHTS, Array.tabulate(perQuestion, i -> entries.get(i).weight()));
    }

    /** The examples' mean of Σ weight · −log p(answer), given the network's terms. */
    static Tensor crossEntropy(Tensor terms) {
        Trace trace = terms.trace();
        Tensor owners = trace.input(OWNERS);
        Tensor weights = trace.input(WEIGHTS);
        Tensor logits = trace.input(TERMS).unbind(3, 0).stream()
                .map(columns -> terms.pick(trace.input(ROWS), columns))
                .reduce(Tensor::plus)
                .orElseThrow(); // (option)
        Tensor best = Segments.max(logits.detach(), owners, weights); // (question)
        Tensor odds =
                logits.minus(best.select(0, owners)).atLeast(-HOPELESS).exp().times(trace.input(COUNTS));
        Tensor logTotals = Segments.sum(odds, owners, weights).log().plus(best);
        return logTotals
                .minus(logits.select(0, trace.input(ANSWERS)))
                .times(weights)
                .sum(0);
    }
}
