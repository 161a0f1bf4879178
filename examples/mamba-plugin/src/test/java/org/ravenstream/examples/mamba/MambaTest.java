package org.ravenstream.examples.mamba;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Floats;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.ravenstream.models.Models;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.layers.Initialiser;
import org.ravenstream.models.layers.Parameters;
import org.ravenstream.models.sequence.SequenceNetwork.Cache;
import org.ravenstream.models.settings.Assignment;
import org.ravenstream.models.settings.Settings;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Device;
import org.ravenstream.models.torch.Session;
import org.ravenstream.models.training.Learner;
import org.ravenstream.models.training.MatrixSet;
import org.ravenstream.puzzles.Seeds;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;

class MambaTest {
    private static final int WIDTH = 6;
    private static final int TOKENS = 9;

    @Test
    void tokenByTokenGivesTheStatesOfAFullPassWhichIsThereforeCausal() {
        Parameters parameters = new Parameters();
        Mamba network = new Mamba(parameters, WIDTH, 2, 3);
        RandomGenerator random = Seeds.random(1);
        Map<String, Array> inputs = Map.of("x", Initialiser.normal(1).create(List.of(1, TOKENS, WIDTH), random));
        try (Session session = new Session(1)) {
            parameters
                    .toList()
                    .forEach(parameter -> session.set(
                            parameter.name(), Initialiser.normal(0.7).create(parameter.shape(), random), false));
            float[] full = session.run(trace -> List.of(network.states(trace.input("x"), Cache.NONE)), inputs)
                    .get(0)
                    .values();
            float[] pieced = session.run(
                            trace -> List.of(network.states(trace.input("x").slice(1, 0, 2), Cache.START)), inputs)
                    .get(0)
                    .values();
            for (int token : IntStream.range(2, TOKENS).toArray()) {
                pieced = Floats.concat(
                        pieced,
                        session.run(
                                        trace -> List.of(network.states(
                                                trace.input("x").slice(1, token, token + 1), Cache.EXTEND)),
                                        inputs)
                                .get(0)
                                .values());
            }
            assertThat(pieced).containsExactly(full, within(1e-4f));
        }
    }

    @Test
    void itIsFoundAsAServiceAndLearns() {
        Settings settings = Models.resolve(
                "mamba-tiny", List.of(), List.of(new Assignment("batch", "2", ""), new Assignment("depth", "1", "")));
        Model model = Models.create("mamba-tiny", settings);
        MatrixSet data = MatrixSet.unlabelled(
                MatrixSpec.DEFAULT.matrices(Split.TRAIN).limit(2).toList());
        try (Learner learner = new Learner(model, settings, data, Learner.untrained(model, settings), Device.CPU)) {
            IntStream.range(0, 60).forEach(unused -> learner.advance());
            double early = learner.takeLoss();
            learner.advance();
            assertThat(learner.takeLoss()).isLessThan(early / 5);
        }
    }
}
