package org.ravenstream.models.family;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
 * @param description what was taken, in words
 */
public record ForeignWeights(Map<String, Array> raw, Map<String, Array> averaged, String description) {
    private static final Pattern AVERAGE = Pattern.compile("(?i)(?<![a-z])(ema|swa|shadow|averaged?)(?![a-z])");

    /** Compiling, sharding or checkpointing any part of a network puts one of these into its tensors' names. */
    private static final Pattern WRAPPER =
            Pattern.compile("(_orig_mod|_fsdp_wrapped_module|_checkpoint_wrapped_module)\\.?");

    private static final Pattern HEADS = Pattern.compile("(?i)(n|num)?_?(attention_)?heads?");

    /** An average that is kept in buffers has no dots in its tensors' names. */
    private record StoredNetwork(String prefix, boolean hasDots) {
        String nameOf(String parameter) {
            return prefix + (hasDots ? parameter : parameter.replace(".", ""));
        }

        @Override
        public String toString() {
            return prefix.isEmpty() ? "''" : prefix;
        }
    }

    /**
     * If {@code keys} start any networks' prefixes, only those count. Of two that names do not tell apart, the first is raw.
     *
     * @param heads the model's attention heads, which show in no tensor's shape
     */
    public static ForeignWeights of(ArrayFile stored, Model model, List<String> keys, Optional<String> heads) {
        Map<String, StoredArray> arrays = new LinkedHashMap<>();
        stored.arrays().forEach((name, array) -> arrays.putIfAbsent(unwrapped(name), array));
        ArrayFile file = new ArrayFile(stored.path(), arrays, stored.options());
        List<StoredNetwork> all = networks(file, model);
        List<StoredNetwork> named = keys.stream()
                .map(key -> Pattern.quote(unwrapped(key).replaceFirst("[/.]$", "")) + "([/.].*)?")
                .flatMap(key -> all.stream().filter(network -> network.prefix().matches(key)))
                .distinct()
                .toList();
        List<StoredNetwork> meant = named.isEmpty() ? all : named;
        long averages =
                meant.stream().filter(network -> isAverage(network.prefix())).count();
        if (meant.size() > 2 || (meant.size() == 2 && averages != 1 && named.isEmpty())) {
            throw new InvalidInputException(file.path() + " has several networks that could be meant: "
                    + Joiner.on(", ").join(meant) + "; name the raw and then the averaged one with --key");
        }
        List<StoredNetwork> taken = meant.stream()
                .sorted(Comparator.comparing(network -> isAverage(network.prefix())))
                .toList();
        List<Map<String, Array>> weights =
                taken.stream().map(network -> read(file, model, network)).toList();
        if (averages == 0 && named.isEmpty()) {
            checkHasNoAverage(file, taken.get(0));
        }
        return new ForeignWeights(
                weights.get(0),
                weights.get(weights.size() - 1),
                (taken.size() == 1
                                ? "one network as both raw and averaged weights"
                                : "raw weights from " + taken.get(0) + " and averaged ones from " + taken.get(1))
                        + heads.map(count -> checkHeads(file, count)).orElse(""));
    }

    private static String unwrapped(String name) {
        return WRAPPER.matcher(name).replaceAll("");
    }

    /** Whether a name says so. A wrapper that keeps an average may hold the raw network too, as its online model. */
    public static boolean isAverage(String name) {
        return AVERAGE.matcher(name).find() && !name.contains("online");
    }

    private static void checkHasNoAverage(ArrayFile file, StoredNetwork raw) {
        file.arrays().entrySet().stream()
                .filter(array -> isAverage(array.getKey()) && array.getValue().size() > 1)
                .findFirst()
                .ifPresent(array -> {
                    throw new InvalidInputException(file.path()
                            + " has averaged weights that do not have the model's names, such as " + array.getKey()
                            + "; save them as a state_dict, or give --key " + raw + " to leave them out");
                });
    }

    /** Returns what is known of the heads, in words. */
    private static String checkHeads(ArrayFile file, String heads) {
        Map<String, String> stated = Maps.filterKeys(file.options(), HEADS.asMatchPredicate()::test);
        if (stated.isEmpty()) {
            return ", for " + heads + " heads, which the file does not state; --set heads=N gives another number";
        }
        if (!stated.containsValue(heads)) {
            Map.Entry<String, String> first = stated.entrySet().iterator().next();
            throw new InvalidInputException(file.path() + " states " + first + ", and the model has " + heads
                    + " heads; give --set heads=" + first.getValue());
        }
        return ", for " + heads + " heads, as the file states";
    }

    /** Those under which the file has over half as many of the model's names as under any other. */
    private static List<StoredNetwork> networks(ArrayFile file, Model model) {
        Set<String> names = model.parameters().stream().map(Parameter::name).collect(Collectors.toSet());
        Set<String> dotless = names.stream().map(name -> name.replace(".", "")).collect(Collectors.toSet());
        Map<StoredNetwork, Integer> found =
                new TreeMap<>(Comparator.comparing(StoredNetwork::prefix).thenComparing(StoredNetwork::hasDots));
        for (String name : file.arrays().keySet()) {
            for (int start = 0; start < name.length(); start++) {
                String rest = name.substring(start);
                if (names.contains(rest) && (start == 0 || "/.".indexOf(name.charAt(start - 1)) >= 0)) {
                    found.merge(new StoredNetwork(name.substring(0, start), true), 1, Integer::sum);
                } else if (dotless.contains(rest)) {
                    found.merge(new StoredNetwork(name.substring(0, start), false), 1, Integer::sum);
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

    private static Map<String, Array> read(ArrayFile file, Model model, StoredNetwork network) {
        Map<String, Array> weights = new LinkedHashMap<>();
        for (Parameter parameter : model.parameters()) {
            String name = network.nameOf(parameter.name());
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
        checkNoFurtherLayers(file, network.prefix(), weights.keySet());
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
