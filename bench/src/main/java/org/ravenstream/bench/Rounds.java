package org.ravenstream.bench;

import com.google.common.math.Quantiles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.lang3.function.FailableRunnable;
import org.ravenstream.runs.view.Formats;

/** The times of some repeated work, in seconds. */
public final class Rounds {
    private final List<Double> seconds = new ArrayList<>();

    /** Times work that has already been warmed up. */
    public static <E extends Exception> Rounds of(int count, FailableRunnable<E> work) throws E {
        Rounds rounds = new Rounds();
        for (int round = 0; round < count; round++) {
            rounds.time(work);
        }
        return rounds;
    }

    public static double secondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e9;
    }

    public <E extends Exception> void time(FailableRunnable<E> work) throws E {
        long start = System.nanoTime();
        work.run();
        add(secondsSince(start));
    }

    public void add(double taken) {
        seconds.add(taken);
    }

    public double median() {
        return Quantiles.median().compute(seconds);
    }

    /** Each round over its neighbour among others, so that a drift in the machine's speed cancels. */
    public Rounds over(Rounds others) {
        Rounds ratios = new Rounds();
        for (int round = 0; round < seconds.size(); round++) {
            ratios.add(seconds.get(round) / others.seconds.get(round));
        }
        return ratios;
    }

    public String range() {
        return Formats.number(Collections.min(seconds)) + " to " + Formats.number(Collections.max(seconds));
    }
}
