package io.tuplock;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the README's program in a JVM of its own. */
@Tag("slow")
class DocumentedExamplesTest {
    private static final String FLAG = "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED";
    private static final Pattern PROGRAM_AND_OUTPUT = Pattern.compile("(?s)```java\n(.*?)```\\s*```text\n(.*?)```");

    @TempDir
    private Path folder;

    @Test
    void theProgramPrintsWhatTheReadmeShows() throws Exception {
        assertThat(examplesIn("README.md")).hasSize(1);
        MatchResult example = examplesIn("README.md").get(0);

        assertThat(run(example.group(1), FLAG)).isEqualToNormalizingNewlines(example.group(2));
    }

    @Test
    void withoutTheFlagTheErrorNamesIt() throws Exception {
        assertThat(run(examplesIn("README.md").get(0).group(1)))
                .contains("needs this JVM flag: --add-exports java.base/jdk.internal.misc=ALL-UNNAMED");
    }

    private static List<MatchResult> examplesIn(String page) throws IOException {
        return PROGRAM_AND_OUTPUT
                .matcher(Files.readString(Path.of(System.getProperty("tuplock.root"), page)))
                .results()
                .toList();
    }

    private String run(String source, String... flags) throws Exception {
        List<String> command =
                new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java", "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of(flags));
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        command.add(Files.writeString(folder.resolve("Example.java"), source).toString());
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        // The JVM announces these on standard error.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return new String(builder.start().getInputStream().readAllBytes(), UTF_8);
    }
}
