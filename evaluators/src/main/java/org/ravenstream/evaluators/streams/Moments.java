package org.ravenstream.evaluators.streams;

import org.ravenstream.schemas.events.Figure;

/**
 * What a mean and its interval need to know of some numbers.
 *
 * @param trials how many of them can be independent
 * @param squares the sum of their squared deviations from the mean
 */
record Moments(long count, double trials, double mean, double squares) {
    static Moments of(double number) {
        return new Moments(1, 1, number, 0);
    }

    static Moments of(Figure figure) {
        long count = figure.getTotal();
        return new Moments(
                count, figure.getTrials(), figure.getValue(), (double) count * Math.pow(figure.getDeviation(), 2));
    }

    /** As Chan et al. (1979) merge them, which stays exact for large numbers that differ little. */
    Moments plus(Moments other) {
        long both = count + other.count;
        double gap = other.mean - mean;
        double share = (double) other.count / (double) both;
        return new Moments(
                both,
                trials + other.trials,
                mean + gap * share,
                squares + other.squares + gap * gap * (double) count * share);
    }

    Moments inAtMost(int mostTrials) {
        return new Moments(count, Math.min(trials, mostTrials), mean, squares);
    }

    double deviation() {
        return Math.sqrt(squares / (double) count);
    }

    /** NaN for a single trial. */
    double standardError() {
        return trials > 1 ? deviation() / Math.sqrt(trials - 1) : Double.NaN;
    }
}
