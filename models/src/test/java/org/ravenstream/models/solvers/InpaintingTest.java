package org.ravenstream.models.solvers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class InpaintingTest {
    private final Mixture mixture = new Mixture();

    /** Between the components, the likelihood and the prior pull different ways, and guidance alone is biased. */
    @Test
    void theTwistedSamplerApproachesTheExactConditionalAsParticlesGrow() {
        double[] errors = IntStream.of(1, 4, 64)
                .mapToDouble(particles -> distanceFromExact(0.12, particles))
                .toArray();
        assertThat(errors[0]).isGreaterThan(errors[1]).isGreaterThan(0.1);
        assertThat(errors[1]).isGreaterThan(errors[2]);
        assertThat(errors[2]).isLessThan(0.04);
    }

    static List<Inpainting> methods() {
        return List.of(
                new RePaint(new Ddim(100), Clip.NONE),
                new RePaint(new Heun(35), Clip.NONE),
                new Ddnm(new Heun(40)),
                new Ddnm(new Ddim(100)),
                new TwistedSampler(100, 10, 0.12, Clip.NONE));
    }

    /** Replacement is not exact, so this asks only that the answer lean the right way from the prior's 0.3. */
    @ParameterizedTest
    @MethodSource("methods")
    void anAnswerKeepsWhatIsShownAndFavoursTheComponentThatExplainsIt(Inpainting method) {
        Points x = method.complete(mixture, secondIs(0.4, 1000), Mixture.noise(1000));
        assertThat(IntStream.range(0, 1000).mapToDouble(i -> x.get(i, 1)))
                .allMatch(shown -> Math.abs(shown - 0.4) < 1e-9);
        assertThat(shares(x)[1]).isGreaterThan(0.5);
    }

    @Test
    void eachPuzzleOfABatchFollowsItsOwnObservation() {
        int particles = 50;
        Observation two = new Observation(
                Points.tabulate(2 * particles, 2, i -> i < 2 * particles ? -0.5 : 0.6),
                secondIs(0, 2 * particles).mask());
        Points x = new TwistedSampler(100, particles, 0.12, Clip.NONE)
                .complete(mixture, two, Mixture.noise(2 * particles));
        assertThat(IntStream.range(0, 2 * particles)).allMatch(i -> Mixture.componentOf(x.get(i, 0)) == i / particles);
    }

    /** The total variation between the drawn and the exact shares of the components. */
    private double distanceFromExact(double second, int particles) {
        int count = particles * (particles > 4 ? 250 : 2000);
        double[] drawn = shares(new TwistedSampler(100, particles, 0.12, Clip.NONE)
                .complete(mixture, secondIs(second, count), Mixture.noise(count)));
        return IntStream.range(0, 3)
                        .mapToDouble(k -> Math.abs(drawn[k] - Mixture.weightsGiven(second)[k]))
                        .sum()
                / 2;
    }

    private static double[] shares(Points x) {
        double[] shares = new double[3];
        IntStream.range(0, x.count()).forEach(i -> shares[Mixture.componentOf(x.get(i, 0))] += 1.0 / x.count());
        return shares;
    }

    private static Observation secondIs(double value, int count) {
        return new Observation(Points.tabulate(count, 2, i -> value), Points.tabulate(count, 2, i -> i % 2));
    }
}
