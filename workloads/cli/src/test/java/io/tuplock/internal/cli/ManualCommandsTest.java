package io.tuplock.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.cli.Manual.Code;
import io.tuplock.internal.cli.Manual.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Goes through each page's commands in order, in an empty folder. docs/contributing.md gives the rules. */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
class ManualCommandsTest {
    private static final String TUPLOCK = "(\\w+=\\S+ )*(parallel )?(\\S*/)?tuplock( .*)?";

    /** They need a PostgreSQL or an idle machine, or never end, or load large tables and have tests of their own. */
    private static final Set<String> ONLY_PARSED = Set.of(
            "crosscheck",
            "postgres-bugs",
            "validate",
            "calibrate",
            "serve",
            "printtup",
            "copy-binary",
            "partition-locks",
            "batch-select");

    private static final Set<String> LENGTHS = Set.of("-T", "-t", "--rounds", "--precision", "--warmup");

    private static final List<String> SHIPPED = List.of("conformance", "docs", "examples");

    @TempDir
    private static Path folder;

    private static Terminal terminal;

    @BeforeAll
    static void open() throws IOException {
        terminal = new Terminal(folder);
    }

    @AfterAll
    static void close() throws IOException {
        terminal.close();
        for (String shipped : SHIPPED) {
            Files.deleteIfExists(folder.resolve(shipped)); // JUnit warns of links that it has to delete.
        }
    }

    @BeforeEach
    void emptyTheFolder() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.skip(1).sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
        for (String shipped : SHIPPED) {
            Files.createSymbolicLink(folder.resolve(shipped), Manual.ROOT.resolve(shipped));
        }
        Files.copy(folder.resolve("conformance/variant-counts/wait-commit.spec"), folder.resolve("mine.spec"));
    }

    @ParameterizedTest
    @MethodSource("io.tuplock.internal.cli.Manual#pages")
    void everyCommandWorks(Page page) throws Exception {
        for (Code code : page.code()) {
            if (code.language().equals("java")) {
                saveVariant(code.text());
            } else if (code.language().equals("sh")) {
                terminal.checkSyntax(code.text());
                for (String line : lines(code.text())) {
                    check(line, false);
                }
            } else if (code.isInline() && (isTuplock(code.text()) || OtherCommands.beginsOne(code.text()))) {
                check(code.text(), true);
            }
        }
    }

    private static boolean isTuplock(String line) {
        return line.matches(TUPLOCK) && (line.contains(" ") || line.startsWith("./"));
    }

    private static List<String> lines(String script) {
        return script.replaceAll("\\\\\n *", "")
                .lines()
                .map(line -> line.replaceFirst("(^|\\s)#.*", "").strip())
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static void saveVariant(String source) throws IOException {
        for (String name : Manual.find("public class (\\w+) implements Variant", source)) {
            terminal.write(name + ".java", source);
        }
    }

    private static void check(String line, boolean inSentence) throws Exception {
        if (!isTuplock(line)) {
            OtherCommands.check(line);
            return;
        }
        for (List<String> arguments : terminal.expand(line.replaceFirst("\\S*/tuplock", "tuplock"))) {
            CommandLine root = Tuplock.configure(new CommandLine(Tuplock.class));
            CommandSpec command = commandOf(root, arguments);
            if (inSentence && isOnlyAMention(line, command, arguments)) {
                assertThat(arguments)
                        .filteredOn(word -> word.startsWith("-"))
                        .allMatch(command.optionsMap()::containsKey, "an option in " + line);
                continue;
            }
            root.parseArgs(IdleOptions.withHostSpelledOut(arguments.toArray(String[]::new)));
            boolean needsUsersJars = line.contains("TUPLOCK_CLASSPATH=");
            boolean needsAServer = line.matches(".*(--pg-bin|--postgres|--engine serve).*");
            if (!needsUsersJars
                    && !needsAServer
                    && (!ONLY_PARSED.contains(command.name()) || arguments.contains("--print"))) {
                run(line, command, arguments);
            }
        }
    }

    private static CommandSpec commandOf(CommandLine root, List<String> arguments) {
        CommandLine command = root;
        for (String word : arguments) {
            if (command.getSubcommands().isEmpty() || word.matches("-.*|[A-Z]+")) {
                break;
            }
            assertThat(command.getSubcommands()).containsKey(word);
            command = command.getSubcommands().get(word);
        }
        return command.getCommandSpec();
    }

    /** Such as {@code tuplock replay FILE}, {@code tuplock spec} or {@code tuplock run -f}. */
    private static boolean isOnlyAMention(String line, CommandSpec command, List<String> arguments) {
        String last = arguments.isEmpty() ? "" : arguments.get(arguments.size() - 1);
        return arguments.stream().anyMatch(word -> word.matches("[A-Z]{3,}\\b.*"))
                || (last.startsWith("-") && command.parent() != null && !last.equals("--help"))
                || line.equals("tuplock " + command.name());
    }

    private static void run(String line, CommandSpec command, List<String> arguments) throws Exception {
        if (command.name().equals("new-variant")) {
            Files.deleteIfExists(folder.resolve(arguments.get(1) + ".java"));
        }
        for (String name : Manual.find("\\b(My\\w+)\\.java", line)) {
            if (!Files.exists(folder.resolve(name + ".java"))) {
                terminal.run(List.of("new-variant", name)).output();
            }
        }
        boolean showsAFault = line.matches(".*([Bb]roken|verify -f ).*") && !line.contains("--variant master");

        Invocation done = terminal.run(showsAFault ? arguments : shortened(command, arguments));

        assertThat(done.status())
                .as("%s%n%s%s", line, done.out(), done.err())
                .isEqualTo(showsAFault ? ExitStatus.FAULT : ExitStatus.DONE);
    }

    private static List<String> shortened(CommandSpec command, List<String> given) {
        List<String> arguments = new ArrayList<>(given);
        for (int i = arguments.size() - 2; i >= 0; i--) {
            boolean isCrowd = arguments.get(i).equals("-c") && Integer.parseInt(arguments.get(i + 1)) > 50;
            if (isCrowd || LENGTHS.contains(arguments.get(i))) {
                arguments.subList(i, i + 2).clear();
            }
        }
        add(command, arguments, "--rounds", "1");
        add(command, arguments, "--warmup", "0");
        if (!add(command, arguments, "-t", "4")) {
            add(command, arguments, "-T", "1ms");
        }
        if (lacks(given, "-f|-b|--workload|--setup")) {
            add(command, arguments, "--workload", "high-contention");
        }
        if (command.name().matches("compare|sweep") && lacks(given, "--variants?|--arm")) {
            add(command, arguments, "--variants", "master,combined");
        }
        if (lacks(given, "--scenario|.*\\.spec")) {
            add(command, arguments, "--scenario", "update-update");
        }
        return arguments;
    }

    private static boolean lacks(List<String> arguments, String pattern) {
        return arguments.stream().noneMatch(word -> word.matches(pattern));
    }

    private static boolean add(CommandSpec command, List<String> arguments, String option, String value) {
        return command.optionsMap().containsKey(option) && arguments.addAll(List.of(option, value));
    }

    /** The figures take a minute and depend on the JDK, so only the headings and the rows' labels are compared. */
    @Test
    void theReadmeShowsTheTablesOfCompare() throws Exception {
        String shown = page("README.md").code("text").get(0);

        String output = tuplock("compare --workload high-contention --rounds 10 -t 2 --warmup 0")
                .output();

        assertThat(output).contains(Manual.find("(?m)^ *(\\S.*?)(  |$)", shown));
    }

    @Test
    void theTutorialsMistakeIsFoundAsShown() throws Exception {
        Page page = page("docs/writing-a-variant.md");
        saveVariant(page.code("java").get(1).replace("row.wasLocked()", "row.isSlotFilled()"));

        Invocation found = tuplock("verify --variant MyQueue.java --scenario delete-returning");

        assertThat(found.out()).contains(page.code("text").get(0).lines().toList());
    }

    @Test
    void scriptsGiveTheHeadingAndTheErrorThatAreShown() throws Exception {
        List<String> shown = page("docs/workloads.md").code("text");
        String example = "examples/pgbench/select-for-update";
        terminal.write("mine.sql", "\\set id 1\nBEGIN;\nSELECT tid, bid,  balanse FROM pgbench_tellers;\nEND;\n");

        assertThat(tuplock("run -t 1 -c 1 --warmup 0 -f " + example + ".sql --setup " + example + ".setup.sql")
                        .output())
                .contains(shown.get(0).strip());
        assertThat(tuplock("run -t 1 -c 1 --warmup 0 -f mine.sql").err()).endsWith(shown.get(1));
    }

    @Test
    void aMissingShardIsNamedAsShown() throws Exception {
        for (int shard : List.of(1, 2, 4)) {
            tuplock("sweep --vary cores=2,8,32,128 --rows 10 -t 1 --warmup 0 --rounds 1 --out shard-" + shard
                            + " --shard " + shard + "/4")
                    .output();
        }

        assertThat(tuplock("report shard-*").err())
                .contains(page("docs/comparing.md").code("text").get(0));
    }

    private static Page page(String file) {
        return new Page(Manual.ROOT.resolve(file));
    }

    private static Invocation tuplock(String arguments) throws Exception {
        return terminal.run(terminal.expand("tuplock " + arguments).get(0));
    }
}
