package org.ravenstream.exchange.importing;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import com.google.common.math.IntMath;
import java.io.IOException;
import java.io.OutputStream;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ravenstream.models.family.Completion;
import org.ravenstream.models.family.ForeignWeights;
import org.ravenstream.models.family.Model;
import org.ravenstream.models.tensor.Safetensors;
import org.ravenstream.puzzles.InvalidInputException;
import org.ravenstream.puzzles.files.AnswerFile;
import org.ravenstream.puzzles.files.ArrayFile;
import org.ravenstream.puzzles.files.Hints;
import org.ravenstream.puzzles.files.MatrixFile;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.generator.Supplied;
import org.ravenstream.puzzles.matrix.Matrix;
import org.ravenstream.runs.state.ImportedRun;
import org.ravenstream.schemas.Message;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.Completions;
import org.ravenstream.schemas.events.Recipe;
import org.ravenstream.schemas.events.Samples;
import org.ravenstream.schemas.events.ShardHeader;

/** One file's content, read and checked, and ready to join a run at a step. */
public sealed interface Part {
    /** Enough for any figure's interval. {@code raven check} takes more. */
    int MAX_MATRICES = 1_000_000;

    int SHARD_SIZE = 256;

    /** The id of its recipe, or {@link ImportedRun#WEIGHTS}. */
    String name();

    String digest();

    /** What was taken from the file, in words. */
    String description();

    /** Matrices that a recipe stands for, cut into shards as a sampler would have. */
    record Drawn(Recipe recipe, int count, String digest, String description, Function<ShardHeader, Message<?>> shard)
            implements Part {

        @Override
        public String name() {
            return recipe.getId();
        }

        public int shards() {
            return IntMath.divide(count, recipe.getShardSize(), RoundingMode.CEILING);
        }
    }

    record Weights(ForeignWeights weights, String digest) implements Part {
        @Override
        public String name() {
            return ImportedRun.WEIGHTS;
        }

        @Override
        public String description() {
            return weights.description();
        }
    }

    static Drawn samples(Path path, Hints hints) throws IOException {
        MatrixFile file = MatrixFile.open(path, hints);
        List<Matrix> matrices = readAll(path, file);
        List<List<Matrix>> shards = Lists.partition(matrices, SHARD_SIZE);
        return new Drawn(
                recipe(Task.GENERATE, "", Map.of(), SHARD_SIZE),
                matrices.size(),
                Supplied.digestOf(matrices),
                file.describe(),
                header -> Topics.SAMPLES.message(new Samples(header, Matrix.pack(shards.get(header.getShard())))));
    }

    static Drawn completions(Path path, Hints hints, MatrixSpec dataset, int particles) throws IOException {
        AnswerFile file = new AnswerFile(path, hints, dataset, particles);
        List<Matrix> answers = readAll(path, file);
        int puzzles = answers.size() / particles;
        int shardSize = Math.max(1, SHARD_SIZE / particles);
        List<List<Integer>> shards =
                Lists.partition(IntStream.range(0, puzzles).boxed().toList(), shardSize);
        return new Drawn(
                recipe(Task.COMPLETE, "-" + particles, Map.of(Completion.PARTICLES.key(), "" + particles), shardSize),
                puzzles,
                Supplied.digestOf(answers),
                file.describe(),
                header -> {
                    List<Integer> own = shards.get(header.getShard());
                    ByteBuffer panels = ByteBuffer.allocate(own.size() * particles * Matrix.PANEL_CELLS);
                    answers.subList(own.get(0) * particles, (own.get(0) + own.size()) * particles)
                            .forEach(answer -> panels.put(answer.lastPanel()));
                    return Topics.COMPLETIONS.message(new Completions(
                            header,
                            Matrix.pack(Lists.transform(own, index -> dataset.matrixAt(Split.TEST, index))),
                            Lists.transform(
                                    own,
                                    index -> dataset.ruleAt(Split.TEST, index).id()),
                            particles,
                            panels.flip(),
                            false));
                });
    }

    static Part weights(Path path, Hints hints, Model model, Optional<String> heads) throws IOException {
        ForeignWeights weights = ForeignWeights.of(withConfiguration(ArrayFile.open(path)), model, hints.keys(), heads);
        HashingOutputStream digest = new HashingOutputStream(Hashing.sha256(), OutputStream.nullOutputStream());
        Safetensors.write(weights.raw(), Map.of(), digest);
        Safetensors.write(weights.averaged(), Map.of(), digest);
        return new Weights(weights, digest.hash().toString());
    }

    /** Hugging Face keeps a network's options in a file beside its weights. */
    private static ArrayFile withConfiguration(ArrayFile file) throws IOException {
        Path beside = file.path().resolveSibling("config.json");
        if (!Files.isRegularFile(beside)) {
            return file;
        }
        Map<String, String> options = new LinkedHashMap<>();
        try {
            LogTable.JSON.readTree(beside.toFile()).forEachEntry((key, value) -> options.put(key, value.asText()));
        } catch (JsonProcessingException e) {
            throw new InvalidInputException(
                    beside + " is not JSON, and may state the number of heads; mend or remove it");
        }
        options.putAll(file.options());
        return new ArrayFile(file.path(), file.arrays(), options);
    }

    private static List<Matrix> readAll(Path path, List<Matrix> file) {
        if (file.size() > MAX_MATRICES) {
            throw new InvalidInputException(path + " holds " + file.size() + " matrices, and a step takes at most "
                    + MAX_MATRICES + "; import fewer, or score it with raven check");
        }
        return List.copyOf(file);
    }

    /** Nothing is known of the noise, so checkpoints are not taken to be independent. */
    private static Recipe recipe(Task task, String suffix, Map<String, String> settings, int shardSize) {
        String id = task.label() + "-" + ImportedRun.SOLVER + suffix;
        return new Recipe(id, task.label(), ImportedRun.SOLVER, settings, "raw", 0L, shardSize, false);
    }
}
