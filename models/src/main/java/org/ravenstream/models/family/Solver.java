package org.ravenstream.models.family;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apiguardian.api.API;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.puzzles.pictures.Pictures;

/** A way to question a trained network. A recipe names one, and gives values to its settings. */
@API(status = API.Status.STABLE)
public interface Solver {
    /** What a recipe calls it. */
    String name();

    /** The settings that decide this solver's results. */
    List<Setting<?>> settings();

    /** A solver that draws one matrix for each of the draws. */
    static Generating generating(String name, List<Setting<?>> settings, Function<Draws, List<Matrix>> method) {
        record Named(String name, List<Setting<?>> settings, Function<Draws, List<Matrix>> method)
                implements Generating {
            @Override
            public List<Matrix> generate(Draws draws) {
                return method.apply(draws);
            }
        }
        return new Named(name, settings, method);
    }

    /** A solver whose method is {@link Completing#complete}. */
    static Completing completing(
            String name, List<Setting<?>> settings, BiFunction<Draws, List<Matrix>, List<Matrix>> method) {
        record Named(String name, List<Setting<?>> settings, BiFunction<Draws, List<Matrix>, List<Matrix>> method)
                implements Completing {
            @Override
            public List<Matrix> complete(Draws draws, List<Matrix> puzzles) {
                return method.apply(draws, puzzles);
            }
        }
        return new Named(name, settings, method);
    }

    /** Draws whole matrices. */
    interface Generating extends Solver {
        List<Matrix> generate(Draws draws);
    }

    /** Fills in the last panel of puzzles. Its settings include those of {@link Completion}, perhaps with other defaults. */
    interface Completing extends Solver {
        /**
         * Draws one answer for each entry. Only the last panel of an answer counts.
         *
         * @param puzzles each puzzle as many times in a row as it has particles
         */
        List<Matrix> complete(Draws draws, List<Matrix> puzzles);
    }

    /** Picks one of eight candidates. It sees only a puzzle's pictures, at the side of the model's objective. */
    @API(status = API.Status.INTERNAL)
    interface Answering extends Solver {
        /** Whose puzzles it is given. */
        Setting<String> SPLIT = Setting.choice("split", "validation", "test");

        /**
         * An answer.
         *
         * @param codes the codebook's entries that make up the first two rows' rule; empty without a codebook
         */
        record Choice(List<Float> probabilities, List<Integer> codes) {
            public int candidate() {
                return probabilities.indexOf(Collections.max(probabilities));
            }
        }

        /** 0 if there is no codebook. */
        int codebookSize();

        List<Choice> answer(Session session, List<Pictures> puzzles);

        /** The first six panels, each as the model draws it when it is masked, at a byte a pixel. Empty if it cannot. */
        Optional<ByteBuffer> reconstruct(Session session, Pictures puzzle);
    }

    /** Measures how well classes can be read from a network's activations. The network never sees a class. */
    @API(status = API.Status.INTERNAL)
    interface Probing extends Solver {
        /** Matrix i of either list is of the class i mod {@code classes}. */
        record Examples(List<Matrix> train, List<Matrix> test, int classes) {
            public static final int TRAIN_PER_CLASS = 3000;

            /** Divides matrices that take their classes in turn. */
            public static Examples of(List<Matrix> all, int classes) {
                int cut = TRAIN_PER_CLASS * classes;
                return new Examples(all.subList(0, cut), all.subList(cut, all.size()), classes);
            }
        }

        /** A classifier fitted on this many matrices of each class, and how many of each class's tests it got right. */
        record Fit(int perClass, List<Integer> correct) {}

        /**
         * What one layer shows.
         *
         * @param similarity the cosine of each pair of classes' mean features, row by row
         * @param map x and y of the first test matrices, or nothing
         */
        record Reading(String layer, String reduction, List<Fit> fits, List<Float> similarity, List<Float> map) {}

        /** The readings at one time input, if the network has such an input. */
        record Findings(Optional<Double> time, int testPerClass, List<Reading> readings) {}

        /** The network is given the same label with every matrix. */
        Findings probe(Session session, Settings settings, Examples examples, int label, long seed);
    }
}
