package org.ravenstream.models.family;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ravenstream.models.layers.Parameter;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.files.ArrayFile;
import org.ravenstream.puzzles.files.StoredArray;

/**
 * A model's weights from a checkpoint that someone else's code saved. A network is all the tensors whose names are the
 * model's after one prefix, such as {@code model/module.} or {@code ema/}.
 *
 * @param averaged the same as {@code raw} if the file has only one network
 */
public record ForeignWeights(Map<String, Array> raw, Map<String, Array> averaged) {
    private static final Pattern AVERAGED = Pattern.compile("(?i)(?<![a-z])(ema|averaged?)(?![a-z])");

    /** If {@code keys} start any networks' prefixes, only those count. Of two that names do not tell apart, the first is raw. */
    public static ForeignWeights of(ArrayFile file, Model model, List<String> keys) {
        List<String> all = prefixes(file, model);
        List<String> named = keys.stream()
                .flatMap(key -> all.stream().filter(prefix -> prefix.matches(Pattern.quote(key) + "([/.].*)?")))
                .distinct()
                .toList();
        List<String> meant = named.isEmpty() ? all : named;
        long averaged = meant.stream().filter(AVERAGED.asPredicate()).count();
        if (meant.size() > 2 || (meant.size() == 2 && averaged != 1 && named.isEmpty())) {
            throw new InvalidInputException(file.path() + " has several networks that could be meant: "
                    + String.join(", ", meant) + "; name the raw and then the averaged one with --key");
        }
        List<Map<String, Array>> networks = meant.stream()
                .sorted(Comparator.comparing(AVERAGED.asPredicate()::test))
                .map(prefix -> read(file, model, prefix))
                .toList();
        return new ForeignWeights(networks.get(0), networks.get(networks.size() - 1));
    }

    /** Those under which the file has over half as many of the model's names as under any other. */
    private static List<String> prefixes(ArrayFile file, Model model) {
        Set<String> names = model.parameters().stream().map(Parameter::name).collect(Collectors.toSet());
        Map<String, Integer> found = new TreeMap<>();
        for (String name : file.arrays().keySet()) {
            for (int start = 0; start < name.length(); start++) {
                if ((start == 0 || "/.".indexOf(name.charAt(start - 1)) >= 0)
                        && names.contains(name.substring(start))) {
                    found.merge(name.substring(0, start), 1, Integer::sum);
                }
            }
        }
        if (found.isEmpty()) {
            throw new InvalidInputException(file.path() + " has none of this model's tensors, such as "
                    + model.parameters().get(0).name() + "; check --model, and save a state_dict rather than a module");
        }
        int most = Collections.max(found.values());
        return List.copyOf(Maps.filterValues(found, count -> 2 * count > most).keySet());
    }

    private static Map<String, Array> read(ArrayFile file, Model model, String prefix) {
        Map<String, Array> weights = new LinkedHashMap<>();
        for (Parameter parameter : model.parameters()) {
            String name = prefix + parameter.name();
            StoredArray stored = file.arrays().get(name);
            if (stored == null && !parameter.trainable()) {
                // An average is often taken over the trained tensors alone, and the others are constants.
                weights.put(parameter.name(), parameter.initialiser().create(parameter.shape(), Seeds.random(0)));
                continue;
            }
            if (stored == null) {
                throw misfit(file, "lacks the tensor " + name);
            }
            if (!stored.shape().equals(Lists.transform(parameter.shape(), Long::valueOf))) {
                throw misfit(
                        file,
                        "has " + name + " in the shape " + StoredArray.format(stored.shape()) + ", not "
                                + StoredArray.format(parameter.shape()));
            }
            weights.put(parameter.name(), Array.tabulate(parameter.shape(), stored::get));
        }
        checkNoFurtherLayers(file, prefix, weights.keySet());
        return weights;
    }

    /** Buffers that we have no use for are ignored, but a deeper network is another model. */
    private static void checkNoFurtherLayers(ArrayFile file, String prefix, Set<String> names) {
        UnaryOperator<String> unnumbered = name -> name.replaceAll("\\d+", "#");
        Set<String> kinds = names.stream().map(unnumbered).collect(Collectors.toSet());
        file.arrays().keySet().stream()
                .filter(name -> name.startsWith(prefix))
                .map(name -> name.substring(prefix.length()))
                .filter(name -> !names.contains(name) && kinds.contains(unnumbered.apply(name)))
                .findFirst()
                .ifPresent(name -> {
                    throw misfit(file, "has the further tensor " + prefix + name);
                });
    }

    private static InvalidInputException misfit(ArrayFile file, String how) {
        return new InvalidInputException(file.path() + " " + how
                + "; give the --model, and any --set such as width or depth, that it was trained with");
    }
}
