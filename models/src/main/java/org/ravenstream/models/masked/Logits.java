package org.ravenstream.models.masked;

import java.util.List;
import org.ravenstream.models.masked.Question.Option;
import org.ravenstream.models.tensor.Array;

/** What one pass of the network says of one matrix, whose rows begin at {@code firstRow} of the terms. */
record Logits(Array terms, int firstRow, double temperature) {
    /** The logit of each of an option's tokens. */
    double ofToken(int row, Option option) {
        float[] values = terms.values();
        int start = (firstRow + row) * terms.shape().get(1);
        return (values[start + option.first()] + values[start + option.second()] + values[start + option.third()])
                / temperature;
    }

    double ofOption(int row, Option option) {
        return ofToken(row, option) + Math.log(option.count());
    }

    /** The entropy of a token with these options, in nats. */
    double entropy(int row, List<Option> options) {
        double best = options.stream()
                .mapToDouble(option -> ofToken(row, option))
                .max()
                .orElseThrow();
        double total = 0;
        double weighted = 0;
        for (Option option : options) {
            double logit = ofToken(row, option) - best;
            double odds = option.count() * Math.exp(logit);
            total += odds;
            weighted += odds * logit;
        }
        return Math.log(total) - weighted / total;
    }
}
