package org.ravenstream.dashboard.web;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.math.IntMath;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.jspecify.annotations.Nullable;
import org.ravenstream.dashboard.samples.AnswerBrowser;
import org.ravenstream.dashboard.samples.AnswerFilter;
import org.ravenstream.dashboard.samples.Count;
import org.ravenstream.dashboard.samples.Hits;
import org.ravenstream.puzzles.iraven.Painter;
import org.ravenstream.puzzles.pictures.Pictures;
import org.ravenstream.runs.datasets.PuzzleRenderer;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Task;
import org.ravenstream.schemas.events.Answer;
import org.ravenstream.schemas.events.DatasetPuzzle;

/** The route that gives a page of a run's answers to eight-choice puzzles, with their pictures. */
final class AnswerRoute {
    private static final int PAGE_SIZE = 12;
    private static final int RECONSTRUCTED_PANELS = 6;

    /**
     * An answer as the page shows it. Pictures are data URLs.
     *
     * @param panels the context and the candidates; none if the log lacks the puzzle
     */
    record Shown(
            int index,
            String group,
            List<String> rules,
            int target,
            int choice,
            List<Float> probabilities,
            List<Integer> codes,
            List<String> panels,
            List<String> reconstructions) {}

    record AnswerPage(
            @JsonUnwrapped Shelf.Place place,
            List<String> rules,
            List<String> groups,
            List<Count> counts,
            List<Shown> answers,
            @Nullable Integer next) {}

    private final ShardFinder finder;
    private final PuzzleRenderer renderer = new PuzzleRenderer(Painter.FULL_SIDE);

    AnswerRoute(ShardFinder finder) {
        this.finder = finder;
    }

    AnswerPage page(Query query) {
        RunView run = query.run();
        AnswerFilter filter = new AnswerFilter(
                query.text("rule"),
                query.text("group"),
                query.choice("verdict", AnswerFilter.Correctness.class),
                query.whole("code"),
                query.whole("position"));
        Shelf shelf = Shelf.of(run, List.of(Task.ANSWER), recipe -> new AnswerBrowser(finder, run, recipe).steps());
        Optional<Shelf.Entry> recipe = shelf.nearest(query.text("recipe"));
        Optional<Long> step = recipe.flatMap(entry -> entry.nearest(query.step().orElse(Long.MAX_VALUE)));
        if (step.isEmpty()) {
            return new AnswerPage(shelf.place(recipe, step), List.of(), List.of(), List.of(), List.of(), null);
        }
        AnswerBrowser browser = new AnswerBrowser(
                finder, run, run.plan().recipe(recipe.orElseThrow().id()).orElseThrow());
        Hits<Answer> page =
                browser.page(step.get(), filter, query.whole("start").orElse(0), PAGE_SIZE);
        Map<Integer, DatasetPuzzle> puzzles = browser.puzzlesOf(page.items());
        return new AnswerPage(
                shelf.place(recipe, step),
                browser.valuesOf(BuiltIn.RULE),
                browser.valuesOf(BuiltIn.GROUP),
                browser.counts(step.get(), filter),
                page.items().stream()
                        .map(answer -> show(answer, puzzles.get(answer.getIndex())))
                        .toList(),
                page.next().orElse(null));
    }

    private Shown show(Answer answer, @Nullable DatasetPuzzle puzzle) {
        return new Shown(
                answer.getIndex(),
                answer.getGroup(),
                answer.getRules(),
                answer.getTarget(),
                answer.getChoice(),
                answer.getProbabilities(),
                answer.getCodes(),
                puzzle == null
                        ? List.of()
                        : pictures(ByteBuffer.wrap(renderer.picturesOf(puzzle).pixels()), Pictures.PANELS),
                answer.getReconstruction() == null
                        ? List.of()
                        : pictures(answer.getReconstruction().duplicate(), RECONSTRUCTED_PANELS));
    }

    /** Cuts greys into so many square pictures. */
    private static List<String> pictures(ByteBuffer greys, int count) {
        int side = IntMath.sqrt(greys.remaining() / count, RoundingMode.FLOOR);
        return IntStream.range(0, count)
                .mapToObj(unused -> {
                    BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_BYTE_GRAY);
                    greys.get(((DataBufferByte) image.getRaster().getDataBuffer()).getData());
                    ByteArrayOutputStream png = new ByteArrayOutputStream();
                    try (ImageOutputStream out = new MemoryCacheImageOutputStream(png)) {
                        ImageIO.write(image, "png", out);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                    return "data:image/png;base64," + Base64.getEncoder().encodeToString(png.toByteArray());
                })
                .toList();
    }
}
