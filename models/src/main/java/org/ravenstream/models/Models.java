package org.ravenstream.models;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.ravenstream.models.arii.AriiFamily;
import org.ravenstream.models.blind.BlindFamily;
import org.ravenstream.models.dit.DitFamily;
import org.ravenstream.models.dit.SitFamily;
import org.ravenstream.models.edm.EdmFamily;
import org.ravenstream.models.family.Completion;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.family.ModelFamily;
import org.ravenstream.models.family.Preset;
import org.ravenstream.models.gpt2.Gpt2Family;
import org.ravenstream.models.masked.MaskedFamily;
import org.ravenstream.models.setmodel.SetFamily;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.EvaluationSettings;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.settings.TrainingSettings;
import org.ravenstream.models.sran.SranFamily;
import org.ravenstream.puzzles.Domain;
import org.ravenstream.puzzles.InvalidInputException;

/** The register of model families: ours, and those that the thread's class loader offers as services. */
public final class Models {
    private static final List<ModelFamily> BUILT_IN = List.of(
            new SetFamily(),
            new MaskedFamily(),
            new DitFamily(),
            new SitFamily(),
            new EdmFamily(),
            new Gpt2Family(),
            new AriiFamily(),
            new SranFamily(),
            new BlindFamily());

    private Models() {}

    private static Stream<ModelFamily> families() {
        return Stream.concat(
                BUILT_IN.stream(),
                ServiceLoader.load(ModelFamily.class).stream().map(ServiceLoader.Provider::get));
    }

    public static List<String> names() {
        return namesByFamily().stream().flatMap(List::stream).toList();
    }

    public static List<List<String>> namesByFamily() {
        return families().map(family -> List.copyOf(family.presets().keySet())).toList();
    }

    public static Domain domain(String model) {
        return familyOf(model).domain();
    }

    public static Preset preset(String model) {
        return requireNonNull(familyOf(model).presets().get(model));
    }

    /** Resolves a preset's settings, together with {@code others} that the caller defines. */
    public static Settings resolve(String model, List<Setting<?>> others, List<Assignment> given) {
        List<Setting<?>> known = new ArrayList<>(others);
        if (domain(model) == Domain.MATRICES) {
            known.addAll(List.of(
                    TrainingSettings.CONDITIONAL, EvaluationSettings.FRESH_NOISE, EvaluationSettings.SAMPLE_SEED));
        }
        known.addAll(TrainingSettings.ALL);
        known.addAll(EvaluationSettings.ALL);
        known.addAll(familyOf(model).settings());
        return preset(model).resolve(known, given);
    }

    public static Model create(String model, Settings settings) {
        Model created = familyOf(model).create(settings);
        return domain(model) == Domain.MATRICES ? created.and(Completion.RANDOM) : created;
    }

    private static ModelFamily familyOf(String model) {
        return families()
                .filter(family -> family.presets().containsKey(model))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException("there is no model '" + model + "'; use one of "
                        + String.join(", ", names()) + ", or give --plugins"));
    }
}
