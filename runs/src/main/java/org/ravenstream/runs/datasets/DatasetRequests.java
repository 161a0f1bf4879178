package org.ravenstream.runs.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.ravenstream.puzzles.generator.DatasetSpec;
import org.ravenstream.puzzles.generator.Generator;
import org.ravenstream.puzzles.generator.IRavenSpec;
import org.ravenstream.puzzles.generator.ImportedSpec;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.generator.Supplied;
import org.ravenstream.puzzles.iraven.Configuration;
import org.ravenstream.puzzles.iraven.Distractors;
import org.ravenstream.puzzles.iraven.IRaven;
import org.ravenstream.puzzles.iraven.Unseen;
import org.ravenstream.puzzles.rules.RuleSet;
import org.ravenstream.schemas.Topics;
import org.ravenstream.schemas.events.DatasetEvent;
import org.ravenstream.schemas.events.DatasetRequest;
import org.ravenstream.schemas.events.IRavenRequest;
import org.ravenstream.schemas.events.ImportRequest;
import org.ravenstream.schemas.events.SplitSeal;

/** Turns what decides a dataset into its id and the event that asks for it, and back. */
public final class DatasetRequests {
    private static final int ID_LENGTH = 16;

    private DatasetRequests() {}

    public static DatasetEvent of(MatrixSpec spec) {
        return identified(requested()
                .setRequested(new DatasetRequest(
                        Generator.VERSION,
                        spec.seed(),
                        spec.perRule(),
                        spec.heldOut().ids(),
                        spec.testPerRule(),
                        spec.supplied()
                                .map(own -> new SplitSeal(Split.TRAIN.label(), own.count(), own.digest()))
                                .orElse(null),
                        spec.rules().complement().ids(),
                        spec.oneObject())));
    }

    public static DatasetEvent of(IRavenSpec spec) {
        return identified(requested()
                .setIraven(new IRavenRequest(
                        IRaven.VERSION,
                        spec.seed(),
                        spec.configurations().stream().map(Configuration::label).toList(),
                        spec.perConfiguration(),
                        spec.unseen().name(),
                        spec.distractors().name())));
    }

    public static DatasetEvent ofImport(ImportRequest request) {
        return identified(requested().setImported(request));
    }

    /** Empty for imported puzzles, which only their import announces. */
    public static Optional<DatasetEvent> toGenerate(DatasetSpec spec) {
        if (spec instanceof MatrixSpec matrices) {
            return Optional.of(of(matrices));
        }
        return spec instanceof IRavenSpec puzzles ? Optional.of(of(puzzles)) : Optional.empty();
    }

    public static String idOf(DatasetSpec spec) {
        return spec instanceof ImportedSpec imported
                ? imported.id()
                : toGenerate(spec).orElseThrow().getDataset();
    }

    /** Whether this release's generator is the one that a request names, if it names any. */
    public static boolean hasItsGenerator(DatasetEvent request) {
        return (request.getRequested() == null || request.getRequested().getGeneratorVersion() == Generator.VERSION)
                && (request.getIraven() == null || request.getIraven().getGeneratorVersion() == IRaven.VERSION);
    }

    static boolean isRequest(DatasetEvent event) {
        return event.getRequested() != null || event.getIraven() != null || event.getImported() != null;
    }

    /** The sizes are those of an imported dataset's splits. */
    static DatasetSpec specOf(DatasetEvent request, ToIntFunction<Split> size) {
        if (request.getRequested() != null) {
            return specOf(request.getRequested());
        }
        IRavenRequest puzzles = request.getIraven();
        return puzzles != null
                ? new IRavenSpec(
                        puzzles.getSeed(),
                        puzzles.getConfigurations().stream()
                                .map(Configuration::parse)
                                .toList(),
                        puzzles.getPerConfiguration(),
                        Unseen.valueOf(puzzles.getUnseen()),
                        Distractors.valueOf(puzzles.getDistractors()))
                : new ImportedSpec(
                        request.getDataset(),
                        size.applyAsInt(Split.TRAIN),
                        size.applyAsInt(Split.VALIDATION),
                        size.applyAsInt(Split.TEST));
    }

    /** The id that a request should have. */
    static String hashOf(DatasetEvent request) {
        return Hashing.sha256().hashString(contentOf(request), UTF_8).toString().substring(0, ID_LENGTH);
    }

    private static String contentOf(DatasetEvent request) {
        if (request.getRequested() != null) {
            MatrixSpec spec = specOf(request.getRequested());
            return Topics.key(
                            request.getRequested().getGeneratorVersion(),
                            spec.seed(),
                            spec.perRule(),
                            spec.heldOut(),
                            spec.testPerRule())
                    + spec.supplied().map(own -> "/" + own).orElse("")
                    + (spec.rules().equals(RuleSet.ALL) ? "" : "/rules=" + spec.rules())
                    + (spec.oneObject() ? "/one-object" : "");
        }
        IRavenRequest puzzles = request.getIraven();
        return puzzles != null
                ? Topics.key(
                                "i-raven",
                                puzzles.getGeneratorVersion(),
                                puzzles.getSeed(),
                                String.join(",", puzzles.getConfigurations()),
                                puzzles.getPerConfiguration())
                        + (puzzles.getUnseen().equals(Unseen.NOTHING.name()) ? "" : "/unseen=" + puzzles.getUnseen())
                        + (puzzles.getDistractors().equals(Distractors.BISECTED.name())
                                ? ""
                                : "/" + puzzles.getDistractors())
                : Topics.key("imported", request.getImported().getFingerprint());
    }

    private static MatrixSpec specOf(DatasetRequest request) {
        return new MatrixSpec(
                request.getSeed(),
                request.getPerRule(),
                RuleSet.ofIds(request.getHeldOut()),
                request.getTestPerRule(),
                Optional.ofNullable(request.getSupplied()).map(own -> new Supplied(own.getCount(), own.getDigest())),
                RuleSet.ofIds(request.getLeftOut()).complement(),
                request.getOneObject());
    }

    private static DatasetEvent.Builder requested() {
        return DatasetEvent.newBuilder().setDataset("").setKind("requested");
    }

    private static DatasetEvent identified(DatasetEvent.Builder request) {
        return request.setDataset(hashOf(request.build())).build();
    }
}
