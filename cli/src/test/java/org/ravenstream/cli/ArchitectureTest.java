package org.ravenstream.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.targetOwner;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ravenstream.models.Models;
import org.ravenstream.models.tensor.Keyword;
import org.ravenstream.models.tensor.Trace;
import org.ravenstream.puzzles.generator.Generator;
import org.ravenstream.puzzles.generator.IRavenSpec;
import org.ravenstream.puzzles.generator.MatrixSpec;
import org.ravenstream.puzzles.generator.Split;
import org.ravenstream.puzzles.iraven.IRaven;
import org.ravenstream.puzzles.rules.Checker;
import org.ravenstream.puzzles.rules.Relations;
import org.ravenstream.puzzles.scoring.ConsistencyCounts;

class ArchitectureTest {
    private static final String ROOT = "org.ravenstream.";
    static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("org.ravenstream");

    @ParameterizedTest
    @CsvSource({
        "puzzles, puzzles",
        "schemas, puzzles",
        "models, puzzles",
        "eventlog, puzzles schemas",
        "runs, puzzles schemas eventlog",
        "embedded, puzzles eventlog",
        "producers, puzzles schemas eventlog runs",
        "coordinator, puzzles schemas eventlog runs",
        "trainer, puzzles schemas eventlog runs models",
        "samplers, puzzles schemas eventlog runs models",
        "evaluators, puzzles schemas eventlog runs",
        "dashboard, puzzles schemas eventlog runs",
        "exchange, puzzles schemas eventlog runs models coordinator",
        "lab, puzzles schemas eventlog runs models embedded producers coordinator trainer samplers evaluators exchange",
        "notebook, puzzles schemas eventlog runs models evaluators exchange dashboard lab",
        "bench, puzzles schemas eventlog runs embedded models"
    })
    void aModuleUsesOnlyItsOwnDependencies(String module, String allowed) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(module))
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage(ROOT + ".").and(not(resideInAnyPackage(packages(module + " " + allowed)))))
                .check(CLASSES);
    }

    @Test
    void modelsSeeNoRuleAndNoChecker() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("models"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages("puzzles.rules puzzles.scoring puzzles.generator puzzles.iraven"))
                .check(CLASSES);
    }

    @Test
    void trainersAndSamplersGetPuzzlesOnlyFromTheLogAndNeverCheckThem() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("trainer samplers"))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Checker.class, Relations.class, ConsistencyCounts.class, Generator.class, IRaven.class)
                .orShould()
                .callMethod(IRavenSpec.class, "puzzleAt", Split.class, int.class)
                .orShould()
                .callMethod(MatrixSpec.class, "matrixAt", Split.class, int.class)
                .orShould()
                .callMethod(MatrixSpec.class, "matrices", Split.class)
                .orShould()
                .callMethod(MatrixSpec.class, "byRule")
                .check(CLASSES);
    }

    @Test
    void onlyOnePackageTouchesDjl() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("models.torch"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("ai.djl..")
                .check(CLASSES);
    }

    @Test
    void onlyOnePackageNamesTorchScriptsOperators() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("models.tensor"))
                .should()
                .accessTargetWhere(targetOwner(type(Trace.class)).and(target(nameMatching("call.*|mutate.*"))))
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Keyword.class)
                .check(CLASSES);
    }

    @Test
    void puzzlesAndModelsKnowNothingOfKafka() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("puzzles models"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.kafka..", "org.apache.avro..")
                .check(CLASSES);
    }

    @Test
    void theStateAndTheWorkersKnowNoKafkaClient() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("runs producers coordinator trainer samplers dashboard exchange"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.kafka.clients..", ROOT + "eventlog.kafka..")
                .check(CLASSES);
    }

    @Test
    void onlyTheCommandLineKnowsOfTerminals() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("cli"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("picocli..", "org.jline..")
                .check(CLASSES);
    }

    @Test
    void onlyTheRegisterKnowsTheFamilies() {
        String[] families = packages(
                "models.dit models.edm models.gpt2 models.masked models.setmodel models.arii models.sran models.blind");
        noClasses()
                .that()
                .resideOutsideOfPackages(families)
                .and()
                .doNotBelongToAnyOf(Models.class)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(families)
                .check(CLASSES);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching(ROOT + "(*).(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void thereAreNoMutableStatics() {
        fields().that().areStatic().should().beFinal().check(CLASSES);
    }

    private static String[] packages(String names) {
        return Stream.of(names.split(" ")).map(name -> ROOT + name + "..").toArray(String[]::new);
    }
}
