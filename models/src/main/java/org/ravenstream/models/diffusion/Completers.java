package org.ravenstream.models.diffusion;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.ravenstream.models.family.Completion;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.solvers.Clip;
import org.ravenstream.models.solvers.Ddim;
import org.ravenstream.models.solvers.Ddnm;
import org.ravenstream.models.solvers.Heun;
import org.ravenstream.models.solvers.Inpainting;
import org.ravenstream.models.solvers.NoiseSchedule;
import org.ravenstream.models.solvers.Observation;
import org.ravenstream.models.solvers.Points;
import org.ravenstream.models.solvers.RePaint;
import org.ravenstream.models.solvers.Stepper;
import org.ravenstream.models.solvers.TwistedSampler;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.matrix.Matrix;

/** The solvers that complete puzzles with a denoiser, with their names and settings. */
public final class Completers {
    private static final String EACH_ROW = "each-row";
    private static final Setting<Double> BOUND = Setting.decimal("clip", 0, -100, 100);

    /** In normalised units: the data spans −1 to 1.857. */
    private static final Setting<Clip> CLIP =
            new Setting<>("clip", "none", Completers::parseClip, Completers::formatClip);

    private static final Setting<String> HIDDEN = Setting.choice("hidden", "last", EACH_ROW);
    private static final Setting<String> REPAINT_BASE = Setting.choice("base", "ddim", "heun");
    private static final Setting<Integer> REPAINT_STEPS = Setting.integer("steps", 200, 1, NoiseSchedule.TIMESTEPS);
    private static final Setting<String> DDNM_BASE = REPAINT_BASE.withDefault("heun");
    private static final Setting<Integer> DDNM_STEPS = REPAINT_STEPS.withDefault(40);
    private static final Setting<Integer> TDS_STEPS = REPAINT_STEPS.withDefault(100);
    private static final Setting<Integer> TDS_PARTICLES = Completion.PARTICLES.withDefault(25);
    /** The data's own range. With none, the pull on a barely trained network's particles grows without bound. */
    private static final Setting<Clip> TDS_CLIP = CLIP.withDefault("-1..1.86");

    private static final Setting<Double> TDS_VARIANCE = Setting.decimal("tau-squared", 0.12, 1e-6, 1000);

    /** RePaint as the paper runs it for the UNet. */
    public static final Preset REPAINT_BY_HEUN =
            Preset.DEFAULTS.with(REPAINT_BASE, "heun").with(REPAINT_STEPS, 35);

    /** Few steps and particles, for a CPU. */
    public static final Preset QUICK = Preset.DEFAULTS
            .with(EvaluationSettings.COMPLETE_SOLVER, "repaint")
            .with(REPAINT_STEPS, 20)
            .with(DDNM_STEPS, 10)
            .with(TDS_STEPS, 25)
            .with(TDS_PARTICLES, 4);

    private Completers() {}

    public static List<Solver> of(NetworkDenoiser denoiser) {
        return List.of(
                named(
                        "tds",
                        List.of(TDS_STEPS, TDS_PARTICLES, TDS_VARIANCE, TDS_CLIP, HIDDEN, Completion.CRITERION),
                        given -> new TwistedSampler(
                                given.get(TDS_STEPS),
                                given.get(TDS_PARTICLES),
                                given.get(TDS_VARIANCE),
                                given.get(TDS_CLIP)),
                        denoiser),
                named(
                        "repaint",
                        List.of(REPAINT_BASE, REPAINT_STEPS, Completion.PARTICLES, CLIP, HIDDEN, Completion.CRITERION),
                        given -> new RePaint(
                                stepper(given.get(REPAINT_BASE), given.get(REPAINT_STEPS)), given.get(CLIP)),
                        denoiser),
                named(
                        "ddnm",
                        List.of(DDNM_BASE, DDNM_STEPS, Completion.PARTICLES, HIDDEN, Completion.CRITERION),
                        given -> new Ddnm(stepper(given.get(DDNM_BASE), given.get(DDNM_STEPS))),
                        denoiser));
    }

    /** Rows are interchangeable, so the unfinished row can be shown in another's place and moved back afterwards. */
    private static Solver named(
            String name,
            List<Setting<?>> settings,
            Function<Settings, Inpainting> inpainting,
            NetworkDenoiser denoiser) {
        return Solver.completing(name, settings, (draws, puzzles) -> {
            int particles = draws.settings().get(Completion.PARTICLES);
            boolean eachRow = draws.settings().get(HIDDEN).equals(EACH_ROW);
            IntUnaryOperator row = i -> eachRow ? i / particles % Matrix.ROWS : Matrix.ROWS - 1;
            Observation observation = new Observation(
                    Grids.encode(swapLastRow(puzzles, row)),
                    Grids.mask(puzzles.size(), i -> 3 * row.applyAsInt(i) + 2));
            Points completed = denoiser.solve(
                    draws,
                    (network, noise) -> inpainting.apply(draws.settings()).complete(network, observation, noise));
            return swapLastRow(Grids.decode(completed), row);
        });
    }

    private static Stepper stepper(String base, int steps) {
        return base.equals("heun") ? new Heun(steps) : new Ddim(steps);
    }

    private static List<Matrix> swapLastRow(List<Matrix> matrices, IntUnaryOperator row) {
        return IntStream.range(0, matrices.size())
                .mapToObj(i -> matrices.get(i).withRowsSwapped(row.applyAsInt(i), Matrix.ROWS - 1))
                .toList();
    }

    private static Clip parseClip(String text) {
        if (text.equalsIgnoreCase("none")) {
            return Clip.NONE;
        }
        List<String> ends = Splitter.on("..").splitToList(text);
        if (ends.size() == 2) {
            Clip clip =
                    new Clip(BOUND.parser().apply(ends.get(0)), BOUND.parser().apply(ends.get(1)));
            if (clip.low() < clip.high()) {
                return clip;
            }
        }
        throw new InvalidInputException("'" + text + "' is not a range; give LOW..HIGH, such as -1..1, or none");
    }

    private static String formatClip(Clip clip) {
        return clip.equals(Clip.NONE)
                ? "none"
                : BOUND.formatter().apply(clip.low()) + ".." + BOUND.formatter().apply(clip.high());
    }
}
