package org.ravenstream.cli.view;

import com.google.common.collect.Streams;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jline.utils.AttributedString;
import org.ravenstream.dashboard.samples.Sample;
import org.ravenstream.dashboard.samples.SampleBrowser;
import org.ravenstream.runs.metrics.BuiltIn;
import org.ravenstream.runs.metrics.Reading;
import org.ravenstream.runs.shards.ShardFinder;
import org.ravenstream.runs.view.RunView;
import org.ravenstream.schemas.Topics;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shows how work is going: in a terminal as a live view, and otherwise as a plain line every few seconds. */
public final class Reporter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Reporter.class);
    private static final Duration LINE_INTERVAL = Duration.ofSeconds(5);

    private record Said(Object state, String line, long nanoTime) {}

    private final Optional<Screen> screen;
    private final Terminal terminal;
    private final Map<String, Said> lastSaid = new HashMap<>();
    private final Set<String> results = new HashSet<>();
    private String sampleOf = "";
    private CompletableFuture<Optional<Sample>> fetching = CompletableFuture.completedFuture(Optional.empty());
    private Optional<Sample> sample = Optional.empty();

    public Reporter(Terminal base, boolean plain) {
        screen = plain ? Optional.empty() : Screen.open(base.out());
        terminal = screen.isPresent() ? new Terminal(base.out(), base.err(), Screen.ERASE_BELOW) : base;
    }

    /** Whatever is printed while this is open must go through here. */
    public Terminal terminal() {
        return terminal;
    }

    public boolean isLive() {
        return screen.isPresent();
    }

    public void progress(List<RunView> runs, ShardFinder finder) {
        if (screen.isEmpty()) {
            runs.forEach(run -> say(run.id(), run.status().state(), run.describe()));
            return;
        }
        runs.stream()
                .filter(run -> run.status().state().isSettled())
                .forEach(run -> say(run.id(), run.status().state(), run.describe()));
        List<AttributedString> lines = new ArrayList<>(panel().progress(runs));
        runs.stream()
                .filter(LivePanel::isBusy)
                .findFirst()
                .or(() -> Streams.findLast(runs.stream()))
                .ifPresent(
                        run -> lines.addAll(panel().history(run, Long.MAX_VALUE, sample(run, Long.MAX_VALUE, finder))));
        draw(lines);
    }

    /** A bar for work that is counted in some unit. */
    public void progress(String name, long done, long total, String unit) {
        if (screen.isEmpty()) {
            say(name + unit, done == total, name + ": " + done + "/" + total + " " + unit);
        } else {
            draw(List.of(panel().progress(name, done, total, unit)));
        }
    }

    /** The live view of a run as it was at a step. */
    public void frame(RunView run, long step, ShardFinder finder) {
        sample(run, step, finder);
        fetching.join();
        draw(Stream.concat(
                        Stream.of(panel().progress(run.name(), step, run.steps(), "played back")),
                        panel().history(run, step, sample(run, step, finder)).stream())
                .toList());
    }

    /** Prints those of a checkpoint's headline figures that are final and new. */
    public void headlines(RunView run, long step) {
        Headlines.of(run, step).forEach(headlines -> headlines.lines().forEach(line -> once(run, step, line)));
    }

    /** Prints the findings up to a step that are new. */
    public void findings(RunView run, long upTo, boolean byRule) {
        run.findings().stream()
                .filter(finding -> finding.getStep() <= upTo
                        && (byRule || !finding.getLabels().containsKey(BuiltIn.RULE)))
                .forEach(finding -> once(run, finding.getStep(), "finding     " + finding.getText()));
    }

    /** Keeps the live view on the screen. */
    public void keep() {
        screen.ifPresent(Screen::keep);
    }

    private void once(RunView run, long step, String text) {
        String line = String.format(Locale.ROOT, "%s  step %-6d %s", run.name(), step, text);
        if (results.add(line)) {
            terminal.result(line);
        }
    }

    /** Says a line at once if the state has changed, and otherwise not too often. */
    private void say(String subject, Object state, String line) {
        Said last = lastSaid.get(subject);
        if (last == null
                || !last.state().equals(state)
                || (!last.line().equals(line) && System.nanoTime() - last.nanoTime() > LINE_INTERVAL.toNanos())) {
            terminal.note(line);
            lastSaid.put(subject, new Said(state, line, System.nanoTime()));
        }
    }

    /** The first sample of the newest checkpoint. It is fetched in the background, and the last one stands meanwhile. */
    private Optional<Sample> sample(RunView run, long upTo, ShardFinder finder) {
        if (fetching.isDone()) {
            sample = fetching.join();
            Optional<Reading> newest = Streams.findLast(run.readings(BuiltIn.VALID).stream()
                    .filter(reading -> reading.isFinal() && reading.step() <= upTo));
            String wanted = Topics.key(run.id(), newest.map(Reading::step));
            if (!wanted.equals(sampleOf)) {
                sampleOf = wanted;
                fetching = CompletableFuture.supplyAsync(() -> newest.flatMap(reading -> new SampleBrowser(
                                        finder,
                                        run,
                                        run.plan().recipe(reading.recipe()).orElseThrow())
                                .at(reading.step(), 0)))
                        .exceptionally(failure -> {
                            LOG.info("could not fetch a sample", failure);
                            return Optional.empty();
                        });
            }
        }
        return sample;
    }

    private LivePanel panel() {
        return new LivePanel(
                Glyphs.forThisTerminal(), screen.map(Screen::columns).orElse(0));
    }

    private void draw(List<AttributedString> lines) {
        screen.ifPresent(own -> own.draw(
                Stream.concat(Stream.of(AttributedString.EMPTY), lines.stream()).toList()));
    }

    @Override
    public void close() {
        screen.ifPresent(Screen::close);
    }
}
