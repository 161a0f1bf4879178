package org.ravenstream.dashboard.print;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The round numbers that an axis from {@code low} to {@code high} can be labelled with. */
record TickValues(double low, double high, boolean log) {
    private static final int MAX_TICKS = 12;
    private static final int MAX_LOG_TICKS = 8;
    private static final int ENOUGH_DECADES = 3;
    private static final List<Integer> DIGITS = List.of(1, 2, 3, 4, 5, 6, 7, 8, 9);
    private static final List<Integer> ROUND = List.of(1, 2, 5);

    /** Ever sparser choices, each of at least two numbers. */
    List<List<BigDecimal>> choices() {
        Stream<List<BigDecimal>> choices = isNearlyLinear()
                ? evenChoices()
                : Stream.concat(
                                Stream.of(DIGITS, ROUND, List.of(1, 3))
                                        .filter(digits ->
                                                multiples(List.of(1), 1).size() < ENOUGH_DECADES)
                                        .map(digits -> multiples(digits, 1)),
                                Stream.of(1, 2, 3, 5, 10, 20, 50, 100).map(every -> multiples(List.of(1), every)))
                        .filter(choice -> choice.size() <= MAX_LOG_TICKS);
        return choices.filter(choice -> choice.size() > 1).toList();
    }

    /** The unlabelled ticks by which a reader sees that the axis is logarithmic. */
    List<BigDecimal> minor() {
        return log ? multiples(DIGITS, 1) : List.of();
    }

    String label(BigDecimal value) {
        double size = isNearlyLinear() ? Math.max(Math.abs(low), Math.abs(high)) : value.doubleValue();
        if (isNearlyLinear() ? size <= 1e-9 || size >= 1e15 : size < 1e-4 || size >= 1e9) {
            return value.signum() == 0 ? "0" : format("0.################E0", value);
        }
        if (!isNearlyLinear() && size >= 1e3) {
            return size < 1e6 ? format("0k", value.movePointLeft(3)) : format("0M", value.movePointLeft(6));
        }
        return format("#,##0." + "#".repeat(30), value);
    }

    private boolean isNearlyLinear() {
        return !log || high / low < 3;
    }

    private Stream<List<BigDecimal>> evenChoices() {
        int power = (int) Math.floor(Math.log10(Math.max(high - low, Double.MIN_NORMAL) / MAX_TICKS));
        return IntStream.rangeClosed(power, power + 2)
                .boxed()
                .flatMap(own -> ROUND.stream().map(digit -> BigDecimal.valueOf(digit, -own)))
                .filter(step -> step.doubleValue() * MAX_TICKS >= high - low)
                .map(step -> Stream.iterate(
                                BigDecimal.valueOf(low)
                                        .divide(step, 0, RoundingMode.CEILING)
                                        .multiply(step),
                                value -> value.compareTo(BigDecimal.valueOf(high)) <= 0,
                                step::add)
                        .toList());
    }

    /** These multiples of every so many powers of ten. */
    private List<BigDecimal> multiples(List<Integer> digits, int every) {
        return IntStream.rangeClosed((int) Math.floor(Math.log10(low)), (int) Math.ceil(Math.log10(high)))
                .filter(power -> power % every == 0)
                .boxed()
                .flatMap(power -> digits.stream().map(digit -> BigDecimal.valueOf(digit, -power)))
                // The ends have been through a logarithm and back.
                .filter(value -> value.doubleValue() >= low * (1 - 1e-9) && value.doubleValue() <= high * (1 + 1e-9))
                .toList();
    }

    private static String format(String pattern, BigDecimal value) {
        return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT)).format(value);
    }
}
