package org.ravenstream.models.solvers;

import java.util.function.Function;
import org.hipparchus.exception.MathRuntimeException;
import org.hipparchus.ode.ODEState;
import org.hipparchus.ode.OrdinaryDifferentialEquation;
import org.hipparchus.ode.nonstiff.DormandPrince54Integrator;

/**
 * Adaptive steps of fifth order (Dormand and Prince 1980) along the straight path's velocity, with one RMS error over
 * all the points.
 *
 * @param fewestSteps limits the length of a step
 */
public record DormandPrince(int fewestSteps, double absoluteTolerance, double relativeTolerance) implements Generation {
    private static final double SHORTEST_STEP = 1e-7;

    @Override
    public Points draw(Denoiser denoiser, Noise noise) {
        Points start = noise.draw();
        Function<double[], Points> points = state -> Points.tabulate(start.count(), start.dimension(), i -> state[i]);
        OrdinaryDifferentialEquation flow = new OrdinaryDifferentialEquation() {
            @Override
            public int getDimension() {
                return start.count() * start.dimension();
            }

            @Override
            public double[] computeDerivatives(double t, double[] state) {
                return denoiser.estimate(points.apply(state), Level.onLine(t))
                        .velocity()
                        .toArray();
            }
        };
        var integrator =
                new DormandPrince54Integrator(SHORTEST_STEP, 1.0 / fewestSteps, absoluteTolerance, relativeTolerance);
        try {
            return points.apply(integrator
                    .integrate(flow, new ODEState(0, start.toArray()), 1)
                    .getPrimaryState());
        } catch (MathRuntimeException e) {
            throw new ArithmeticException(
                    "Dormand-Prince cannot meet its tolerances (" + e.getMessage() + "); raise them");
        }
    }
}
