package org.ravenstream.models.edm;

import org.ravenstream.models.diffusion.GridNetwork;
import org.ravenstream.models.diffusion.Parameterisation;
import org.ravenstream.models.solvers.Level;
import org.ravenstream.models.tensor.Tensor;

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

    /** D in a graph, with a σ for each picture. */
    Tensor denoise(GridNetwork network, Tensor x, Tensor sigmas) {
        Tensor sigma = sigmas.reshape(-1, 1, 1, 1); // (B, 1, 1, 1)
        Tensor cIn = sigma.square().plus(sigmaData * sigmaData).sqrt().reciprocal();
        Tensor cSkip = cIn.times(sigmaData).square();
        Tensor cOut = sigma.times(sigmaData).times(cIn);
        Tensor f = network.predict(x.times(cIn), sigmas.log().times(0.25)).prediction();
        return x.times(cSkip).plusProduct(cOut, f);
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
