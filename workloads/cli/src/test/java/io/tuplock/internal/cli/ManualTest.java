package io.tuplock.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.cli.Manual.Code;
import io.tuplock.internal.cli.Manual.Page;
import io.tuplock.internal.server.Server;
import io.tuplock.internal.server.ServerOptions;
import io.tuplock.internal.wire.WireClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** What the manual links to and names is there. {@link ManualCommandsTest} runs its commands. */
class ManualTest {
    private static final String PAGES = "io.tuplock.internal.cli.Manual#pages";

    private static final Map<String, String> SOURCES = Manual.sources(".java").stream()
            .collect(Collectors.toMap(
                    file -> file.getFileName().toString().replace(".java", ""), Manual::read, String::concat));

    private static final Set<String> WORDS_IN_SOURCES = SOURCES.values().stream()
            .flatMap(source -> Manual.find("\\b([A-Z]\\w+)", source).stream())
            .collect(Collectors.toSet());

    /** Those of pgbench, the JVM, Jazzer and jmh/run that the manual speaks of. */
    private static final Set<String> OTHER_PROGRAMS_OPTIONS =
            Set.of("--partitions", "--add-exports", "--keep_going", "--cases", "--threads");

    /** JDBC's, and a folder of macOS's. */
    private static final Set<String> OTHERS_NAMES = Set.of("DatabaseMetaData", "JavaVirtualMachines");

    /** A block without a language could hold a command that nothing checks. */
    @ParameterizedTest
    @MethodSource(PAGES)
    void everyBlockIsFencedAndSaysWhatItHolds(Page page) {
        assertThat(page.prose()).doesNotContainPattern("\n\n {4}").doesNotContain("```");
        assertThat(page.code())
                .extracting(Code::language)
                .isSubsetOf(Code.INLINE, "sh", "text", "sql", "java", "xml", "csv");
        assertThat(page.code("text")).noneMatch(text -> text.matches("(?sm).*^(\\$ |\\./).*"));
    }

    @ParameterizedTest
    @MethodSource(PAGES)
    void linksLeadSomewhere(Page page) {
        for (String link : Manual.find("\\]\\((?!https?:)([^)]+)\\)", page.prose())) {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
            assertThat(target).exists();
            if (parts.length > 1) {
                assertThat(anchors(new Page(target))).as(link).contains(parts[1]);
            }
        }
    }

    private static List<String> anchors(Page page) {
        return Manual.find("(?m)^#+ (.*)", page.prose()).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    @Test
    void theReadmeListsEveryPage() throws IOException {
        List<Page> pages = Manual.pages();
        assertThat(pages.get(0).text())
                .contains(pages.stream().skip(1).map(page -> "(" + page + ")").toList());
    }

    @ParameterizedTest
    @MethodSource(PAGES)
    void classesAndTheirMembersExist(Page page) {
        for (String name : page.code(Code.INLINE)) {
            if (name.matches("[A-Z][a-z]\\w*")) {
                assertThat(OTHERS_NAMES.contains(name) || WORDS_IN_SOURCES.contains(name))
                        .as(name)
                        .isTrue();
            } else if (name.matches("[A-Z][a-z]\\w*\\.\\w+(\\(.*)?") && !name.matches(".*\\.(java|g4)")) {
                String[] parts = name.split("[.(]", 3);
                assertThat(Manual.find("\\b(" + parts[1] + ")\\b", SOURCES.getOrDefault(parts[0], "")))
                        .as(name)
                        .isNotEmpty();
            }
        }
    }

    @ParameterizedTest
    @MethodSource(PAGES)
    void pathsInTheRepositoryExist(Page page) {
        for (String path : page.code(Code.INLINE)) {
            boolean isOurs = path.matches("[\\w.-]+(/[\\w.-]+)+")
                    && !path.matches("\\..?/.*|(.*/)?target/.*")
                    && Files.isDirectory(Manual.ROOT.resolve(path.substring(0, path.indexOf('/'))));
            if (isOurs) {
                assertThat(Manual.ROOT.resolve(path)).exists();
            }
        }
    }

    @ParameterizedTest
    @MethodSource(PAGES)
    void optionsExist(Page page) {
        Set<String> known = Stream.concat(optionsOf(new CommandLine(Tuplock.class)), OTHER_PROGRAMS_OPTIONS.stream())
                .collect(Collectors.toSet());
        assertThat(page.code(Code.INLINE).stream()
                        .filter(text -> text.startsWith("-"))
                        .flatMap(text -> Manual.find("(?<!\\S)(--[a-z][\\w-]*)", text).stream()))
                .allMatch(known::contains);
    }

    private static Stream<String> optionsOf(CommandLine command) {
        return Stream.concat(
                command.getCommandSpec().optionsMap().keySet().stream(),
                command.getSubcommands().values().stream().flatMap(ManualTest::optionsOf));
    }

    /** {@code .ci/checks/packages} builds and runs that project. */
    @Test
    void theLibrarysExamplesAreFromTheStarterWhichImportsNothingInternal() {
        String starter = Stream.concat(Manual.sources(".java").stream(), Manual.sources("pom.xml").stream())
                .filter(file -> file.startsWith(Manual.ROOT.resolve("examples/starter")))
                .map(Manual::read)
                .collect(Collectors.joining());
        Page library = new Page(Manual.ROOT.resolve("docs/library.md"));

        assertThat(starter).doesNotContain("io.tuplock.internal");
        assertThat(Stream.concat(library.code("java").stream(), library.code("xml").stream()))
                .isNotEmpty()
                .allSatisfy(example -> assertThat(starter).containsIgnoringWhitespaces(example));
    }

    @Test
    void sqlRunsOrFailsAsShown() throws IOException {
        List<String> log = new CopyOnWriteArrayList<>();
        try (Server server = Server.start(ServerOptions.embedded(log::add));
                WireClient client = WireClient.connect(server.address())) {
            client.query("CREATE TABLE t AS SELECT 1 AS id");
            client.query("CREATE TABLE pgbench_tellers (tid int, tbalance int, replaced int, version int)");
            for (Page page : Manual.pages()) {
                page.code("sql").forEach(sql -> client.query(sql.replaceAll("(?<!:):\\w+", "1")));
            }

            String shown =
                    new Page(Manual.ROOT.resolve("docs/sql.md")).code("text").get(0);
            assertThatThrownBy(() -> client.query(Manual.find("=> (.*)", shown).get(0)))
                    .hasMessage(Manual.find("ERROR: +(.*)", shown).get(0));
        }
        assertThat(log).isEmpty();
    }
}
