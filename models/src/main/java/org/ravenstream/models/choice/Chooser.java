package org.ravenstream.models.choice;

import com.google.common.collect.Lists;
import com.google.common.primitives.Floats;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ravenstream.models.family.Solver;
import org.ravenstream.models.settings.Setting;
import org.ravenstream.models.tensor.Array;
import org.ravenstream.models.tensor.Graph;
import org.ravenstream.models.tensor.Tensor;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.models.torch.Session;
import org.ravenstream.puzzles.pictures.Pictures;

/** Answers with the candidate whose mean probability, over the network's opinions, is highest. */
final class Chooser implements Solver.Answering {
    /** At this side, a pass takes as many puzzles as it would matrices. */
    private static final int PASS_SIDE = 32;

    private final ChoiceLoss objective;
    private final Optional<Decoder> decoder;
    private final Graph choose = this::choose;
    private final Graph imagine = this::imagine;

    Chooser(ChoiceLoss objective, Optional<Decoder> decoder) {
        this.objective = objective;
        this.decoder = decoder;
    }

    @Override
    public String name() {
        return "reasoner";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(SPLIT);
    }

    @Override
    public int codebookSize() {
        return objective.network().codebookSize();
    }

    @Override
    public List<Choice> answer(Session session, List<Pictures> puzzles) {
        int perPass = Math.max(
                1, session.device().passSize() * PASS_SIDE * PASS_SIDE / (objective.side() * objective.side()));
        List<Choice> choices = new ArrayList<>();
        for (List<Pictures> pass : Lists.partition(puzzles, perPass)) {
            List<Array> results = session.run(choose, Map.of(ChoiceLoss.PIXELS, objective.pixels(pass)));
            for (int puzzle = 0; puzzle < pass.size(); puzzle++) {
                List<Float> probabilities = row(results.get(0), puzzle);
                if (!probabilities.stream().allMatch(Float::isFinite)) {
                    throw new ArithmeticException("the network's scores are not finite");
                }
                List<Float> codes = results.size() > 1 ? row(results.get(1), puzzle) : List.of();
                choices.add(new Choice(
                        probabilities, codes.stream().map(Float::intValue).toList()));
            }
        }
        return choices;
    }

    @Override
    public Optional<ByteBuffer> reconstruct(Session session, Pictures puzzle) {
        return decoder.map(unused -> {
            Map<String, Array> inputs =
                    Map.of(ChoiceLoss.PIXELS, objective.pixels(List.of(puzzle)), ChoiceLoss.MASKS, Masks.all(1));
            float[] greys = session.run(imagine, inputs).get(0).values();
            ByteBuffer pixels = ByteBuffer.allocate(greys.length);
            for (float grey : greys) {
                pixels.put((byte) Math.round(Pictures.WHITE * Math.max(0, grey)));
            }
            return pixels.flip();
        });
    }

    private List<Tensor> choose(Trace trace) {
        ChoiceNetwork.Reasoning reasoning = objective.network().read(trace.input(ChoiceLoss.PIXELS), false);
        return Stream.concat(Stream.of(reasoning.probabilities()), reasoning.codes().stream())
                .toList();
    }

    private List<Tensor> imagine(Trace trace) {
        ChoiceNetwork.Reasoning reasoning = objective.network().read(trace.input(ChoiceLoss.PIXELS), true);
        return List.of(
                decoder.orElseThrow().reconstruct(reasoning, new Masks(trace.input(ChoiceLoss.MASKS), Masks.PANELS)));
    }

    private static List<Float> row(Array table, int row) {
        int width = table.shape().get(1);
        return Floats.asList(table.values()).subList(row * width, (row + 1) * width);
    }
}
