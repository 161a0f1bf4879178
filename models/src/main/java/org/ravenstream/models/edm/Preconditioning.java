package org.ravenstream.models.edm;

import org.ravenstream.models.diffusion.Parameterisation;
import org.ravenstream.models.solvers.Level;

/** Table 1 of Karras et al. (2022): D(x, σ) = skip · x + out · F(in · x, time). */
record Preconditioning(double sigmaData) {
    double in(double sigma) {
        return 1 / Math.hypot(sigma, sigmaData);
    }

    double skip(double sigma) {
        return Math.pow(sigmaData * in(sigma), 2);
    }

    double out(double sigma) {
        return sigma * sigmaData * in(sigma);
    }

    static double time(double sigma) {
        return Math.log(sigma) / 4;
    }

    Parameterisation.Coefficients at(Level level) {
        double sigma = level.sigma();
        return new Parameterisation.Coefficients(
                in(sigma) / level.signal(),
                time(sigma),
                new Parameterisation.Blend(skip(sigma) / level.signal(), out(sigma)),
                new Parameterisation.Blend((1 - skip(sigma)) / level.noise(), -out(sigma) / sigma));
    }
}
