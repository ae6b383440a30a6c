package io.tuplock.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The manual's commands that build or take minutes. They are not run, but everything that they name must exist. */
final class OtherCommands {
    /** A new program is refused until it is listed here. {@code .ci/checks/server} drives the clients. */
    private static final Set<String> PROGRAMS = Set.of("export", "pgbench", "psql");

    private static final Set<String> MAVEN_WORDS =
            Set.of("-am", "-B", "-o", "-q", "clean", "compile", "test-compile", "test", "package", "verify", "install");

    private static final Set<String> MAVEN_PROPERTIES = Set.of("jazzer.max_duration", "test", "skipTests");

    private static final String BUILD =
            Manual.sources("pom.xml").stream().map(Manual::read).collect(Collectors.joining());
    private static final List<Path> JAVA = Manual.sources(".java");

    private OtherCommands() {}

    /** Whether code in a sentence is a command of the repository's own. */
    static boolean beginsOne(String text) {
        return text.matches("(\\w+=\\S+ )*(\\./mvnw|[\\w.-]+/[\\w./-]+) .*|\\./.*");
    }

    static void check(String line) {
        List<String> settings = Manual.find("\\G(\\w+)=\\S+ ", line);
        List<String> words = Manual.find("((?:[^\\s']|'[^']*')+)", line);
        String program = words.get(settings.size());
        List<String> arguments = words.subList(settings.size() + 1, words.size());
        if (program.equals("./mvnw")) {
            checkMaven(line, arguments);
        } else if (!PROGRAMS.contains(program)) {
            Path script = Manual.ROOT.resolve(program);
            assertThat(script).as(line).isRegularFile().isExecutable();
            settings.forEach(
                    variable -> assertThat(Manual.read(script)).as(line).contains(variable));
            arguments.stream().filter(word -> word.matches("[A-Z][a-z]\\w+")).forEach(OtherCommands::checkInJava);
        }
    }

    private static void checkMaven(String line, List<String> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            String word = arguments.get(i);
            if (word.equals("-pl")) {
                List.of(arguments.get(++i).split(",", -1))
                        .forEach(module -> assertThat(Manual.ROOT.resolve(module + "/pom.xml"))
                                .exists());
            } else if (word.startsWith("-Dtest=")) {
                Manual.find("[=,]'?(\\w+)", word).forEach(OtherCommands::checkInJava);
            } else if (word.startsWith("-D")) {
                String property = Manual.find("-D([^=]+)", word).get(0);
                if (!MAVEN_PROPERTIES.contains(property) && !BUILD.contains(property)) {
                    checkInJava('"' + property + '"');
                }
            } else if (word.startsWith("-P")) {
                assertThat(BUILD.contains("<id>" + word.substring(2) + "</id>"))
                        .as(line)
                        .isTrue();
            } else if (word.contains(":")) {
                assertThat(BUILD.contains(word.substring(0, word.indexOf(':'))))
                        .as(line)
                        .isTrue();
            } else {
                assertThat(word).as(line).isIn(MAVEN_WORDS);
            }
        }
    }

    private static void checkInJava(String text) {
        assertThat(JAVA.stream().map(Manual::read).anyMatch(source -> source.contains(text)))
                .as("%s in some Java source", text)
                .isTrue();
    }
}
