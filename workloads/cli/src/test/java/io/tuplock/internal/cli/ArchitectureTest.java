package io.tuplock.internal.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noMethods;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final Path ROOT = Path.of(System.getProperty("tuplock.root"));
    static final String[] OFFERED = {"io.tuplock", "io.tuplock.model", "io.tuplock.variant", "io.tuplock.lab.."};

    /** Each module, and those that it may use. */
    private static final Map<String, List<String>> MAY_USE = Map.of(
            "heap", List.of(),
            "locking", List.of("heap"),
            "sim", List.of("heap"),
            "sql", List.of("heap", "locking"),
            "server", List.of("heap", "locking", "sql"),
            "lab", List.of("heap", "locking", "sim", "sql", "server", "verify"),
            "verify", List.of("heap", "locking", "sim", "sql"),
            "cli", List.of("heap", "locking", "sim", "sql", "server", "lab", "verify"));

    static final JavaClasses ALL = new ClassFileImporter()
            .importPaths(
                    MAY_USE.keySet().stream().map(ArchitectureTest::classesOf).toList());

    @Test
    void noModuleReachesUp() {
        MAY_USE.forEach((module, below) -> classes()
                .that(resideInAnyPackage(packagesOf(Stream.of(module))))
                .should()
                .onlyDependOnClassesThat(
                        resideInAnyPackage(packagesOf(Stream.concat(Stream.of(module), below.stream())))
                                .or(JavaClass.Predicates.resideOutsideOfPackage("io.tuplock..")))
                .check(ALL));
    }

    @Test
    void noTwoClassesHaveOneName() {
        assertThat(ALL.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("io.(**)").should().beFreeOfCycles().check(ALL);
    }

    @Test
    void theEngineNeedsOnlyAgrona() {
        classes()
                .that(resideInAnyPackage(packagesOf(Stream.of("heap", "locking"))))
                .and()
                .resideOutsideOfPackage("io.tuplock.internal.io")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("io.tuplock..", "java..", "javax..", "org.agrona..", "org.jspecify..", "")
                .check(ALL);
    }

    @Test
    void theEngineWaitsTellsTimeAndDrawsOnlyThroughTheRuntime() {
        String[] engine = Stream.of(packagesOf(Stream.of("heap", "locking")))
                .filter(name -> !name.matches(".*\\.(threads|coroutine|logical|io|plugin)"))
                .toArray(String[]::new);
        noClasses()
                .that(resideInAnyPackage(engine))
                .should()
                .accessTargetWhere(
                        DescribedPredicate.describe(
                                "a clock, a sleep, a lock or a generator of the JDK's",
                                access -> access.getTarget()
                                        .getFullName()
                                        .matches(
                                                "java\\.(lang\\.(System\\.(nanoTime|currentTimeMillis|identityHashCode)"
                                                        + "|Thread\\.(sleep|yield)|Object\\.(wait|notify)|Math\\.random|ThreadLocal)"
                                                        + "|time\\.(Instant|Clock)"
                                                        + "|util\\.(Random|SplittableRandom|concurrent\\.(locks|ThreadLocalRandom))).*")))
                .check(ALL);
        noMethods()
                .that()
                .areDeclaredInClassesThat(resideInAnyPackage(engine))
                .should()
                .haveModifier(JavaModifier.SYNCHRONIZED)
                .check(ALL);
    }

    @Test
    void theBuiltInVariantsUseOnlyWhatIsOffered() {
        noClasses()
                .that()
                .resideInAPackage("io.tuplock.variant")
                .and()
                .haveNameNotMatching(".*\\.(Variants|Parameters)(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.tuplock.internal..")
                .check(ALL);
    }

    @Test
    void whatIsNotOfferedIsInternalAndEveryPackageIsNullMarked() {
        classes()
                .that()
                .resideOutsideOfPackages(OFFERED)
                .should()
                .resideInAPackage("io.tuplock.internal..")
                .check(ALL);
        assertThat(ALL.stream().map(JavaClass::getPackage).distinct())
                .allMatch(each -> each.isAnnotatedWith(NullMarked.class), "has a @NullMarked package-info");
    }

    private static String[] packagesOf(Stream<String> modules) {
        Set<String> folders =
                modules.map(module -> classesOf(module).toUri().getRawPath()).collect(Collectors.toSet());
        return ALL.stream()
                .filter(type -> folders.stream()
                        .anyMatch(type.getSource().orElseThrow().getUri().getRawPath()::startsWith))
                .map(JavaClass::getPackageName)
                .distinct()
                .toArray(String[]::new);
    }

    private static Path classesOf(String module) {
        boolean isEngine = module.equals("heap") || module.equals("locking");
        return (isEngine ? ROOT : ROOT.resolve("workloads")).resolve(module).resolve("target/classes");
    }
}
