package org.ravenstream.models.diffusion;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.solvers.Ddim;
import org.ravenstream.models.solvers.Ddpm;
import org.ravenstream.models.solvers.DormandPrince;
import org.ravenstream.models.solvers.Euler;
import org.ravenstream.models.solvers.Generation;
import org.ravenstream.models.solvers.Heun;
import org.ravenstream.models.solvers.NoiseSchedule;
import org.ravenstream.models.solvers.Sde;

/** The solvers that draw whole matrices from a denoiser, with their names and settings. The defaults are the paper's. */
public final class Generators {
    private static final int MAX_STEPS = 100_000;

    private static final Setting<Integer> DDIM_STEPS = Setting.integer("steps", 100, 1, NoiseSchedule.TIMESTEPS);
    private static final Setting<Integer> DDPM_STEPS = DDIM_STEPS.withDefault(1000);
    private static final Setting<Integer> HEUN_STEPS = Setting.integer("steps", 18, 1, MAX_STEPS);
    private static final Setting<Integer> CHURN_STEPS = HEUN_STEPS.withDefault(100);
    private static final Setting<Double> CHURN = Setting.decimal("churn", 40, 0, 10_000);
    private static final Setting<Double> CHURN_MIN = Setting.decimal("churn-min", 0.05, 0, 1000);
    private static final Setting<Double> CHURN_MAX = Setting.decimal("churn-max", 50, 0, 1000);
    private static final Setting<Double> CHURN_NOISE = Setting.decimal("churn-noise", 1.003, 0, 10);
    private static final Setting<Integer> EULER_STEPS = HEUN_STEPS.withDefault(49);
    private static final Setting<Integer> FEWEST_STEPS = HEUN_STEPS.withDefault(1);
    private static final Setting<Double> ABSOLUTE_TOLERANCE = Setting.decimal("atol", 1e-6, 1e-8, 1000);
    private static final Setting<Double> RELATIVE_TOLERANCE = Setting.decimal("rtol", 1e-3, 1e-6, 1000);
    private static final Setting<Integer> SDE_STEPS = HEUN_STEPS.withDefault(250);

    /** w = 1 − t, or (1 − t) / t, which is infinite at a start of 0. */
    private static final Setting<String> DIFFUSION = Setting.choice("diffusion", "linear", "sbdm");

    private static final Setting<Double> START = Setting.decimal("start", 0, 0, 0.5);

    /** Few steps, for a CPU. */
    public static final Preset QUICK = Preset.DEFAULTS
            .with(DDIM_STEPS, 20)
            .with(DDPM_STEPS, 50)
            .with(HEUN_STEPS, 10)
            .with(CHURN_STEPS, 25)
            .with(EULER_STEPS, 20)
            .with(SDE_STEPS, 50);

    private Generators() {}

    /** The solvers that serve any denoiser, since they never ask about pure noise. */
    public static List<Solver> ofAny(NetworkDenoiser denoiser) {
        return List.of(
                named("ddim", List.of(DDIM_STEPS), given -> new Ddim(given.get(DDIM_STEPS)), denoiser),
                named("ddpm", List.of(DDPM_STEPS), given -> new Ddpm(given.get(DDPM_STEPS)), denoiser),
                named("heun", List.of(HEUN_STEPS), given -> new Heun(given.get(HEUN_STEPS)), denoiser),
                named(
                        "churn",
                        List.of(CHURN_STEPS, CHURN, CHURN_MIN, CHURN_MAX, CHURN_NOISE),
                        Generators::churn,
                        denoiser));
    }

    /** The solvers that start from pure noise, where only a network that predicts velocity has an estimate. */
    public static List<Solver> ofFlow(NetworkDenoiser denoiser) {
        return List.of(
                named(
                        "dopri5",
                        List.of(FEWEST_STEPS, ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE),
                        given -> new DormandPrince(
                                given.get(FEWEST_STEPS), given.get(ABSOLUTE_TOLERANCE), given.get(RELATIVE_TOLERANCE)),
                        denoiser),
                named("euler", List.of(EULER_STEPS), given -> new Euler(given.get(EULER_STEPS)), denoiser),
                named("sde", List.of(SDE_STEPS, DIFFUSION, START), Generators::sde, denoiser));
    }

    private static Solver named(
            String name,
            List<Setting<?>> settings,
            Function<Settings, Generation> generation,
            NetworkDenoiser denoiser) {
        return Solver.generating(
                name, settings, draws -> Grids.decode(denoiser.solve(draws, generation.apply(draws.settings())::draw)));
    }

    private static Generation churn(Settings given) {
        return new Heun(
                given.get(CHURN_STEPS),
                new Heun.Churn(given.get(CHURN), given.get(CHURN_MIN), given.get(CHURN_MAX), given.get(CHURN_NOISE)));
    }

    private static Generation sde(Settings given) {
        DoubleUnaryOperator diffusion = given.get(DIFFUSION).equals("linear") ? t -> 1 - t : t -> (1 - t) / t;
        return new Sde(given.get(SDE_STEPS), diffusion, given.get(START));
    }
}
