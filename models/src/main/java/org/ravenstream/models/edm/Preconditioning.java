package org.ravenstream.models.edm;

import org.ravenstream.models.diffusion.Parameterisation;
import org.ravenstream.models.solvers.Level;

/** Table 1 of Karras et al. (2022): D(x, σ) = c_skip · x + c_out · F(c_in · x, c_noise). */
record Preconditioning(double sigmaData) {
    double cIn(double sigma) {
        return 1 / Math.hypot(sigma, sigmaData);
    }

    double cSkip(double sigma) {
        return Math.pow(sigmaData * cIn(sigma), 2);
    }

    double cOut(double sigma) {
        return sigma * sigmaData * cIn(sigma);
    }

    static double cNoise(double sigma) {
        return Math.log(sigma) / 4;
    }

    Parameterisation.Coefficients at(Level level) {
        double sigma = level.sigma();
        return new Parameterisation.Coefficients(
                cIn(sigma) / level.signal(),
                cNoise(sigma),
                new Parameterisation.Blend(cSkip(sigma) / level.signal(), cOut(sigma)),
                new Parameterisation.Blend((1 - cSkip(sigma)) / level.noise(), -cOut(sigma) / sigma));
    }
}
