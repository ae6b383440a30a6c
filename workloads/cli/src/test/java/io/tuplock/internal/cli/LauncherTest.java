package io.tuplock.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the launcher on a machine of the test's making, whose Javas print their own path and then their arguments. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    private static final List<String> TOOLS =
            List.of("bash", "cat", "dirname", "find", "head", "mkdir", "readlink", "sed", "touch");

    private final Map<String, String> environment = new HashMap<>();
    private Path machine;
    private Path launcher;
    private Path jar;

    @BeforeEach
    void unpackAnArchive(@TempDir Path folder) throws IOException {
        machine = folder.toRealPath();
        launcher = launcherAt("my tools/tuplock 1/bin/tuplock");
        jar = write("my tools/tuplock 1/lib/tuplock.jar", "");
        for (String tool : TOOLS) {
            write("bin/" + tool, "#!/bin/sh\nexec '" + onPath(tool) + "' \"$@\"");
        }
        environment.putAll(Map.of("PATH", machine + "/bin", "HOME", machine.toString()));
    }

    @Test
    void findsItsJarThroughAChainOfLinksAndPassesArgumentsUntouched() throws Exception {
        jdk("usr/lib/jvm/a jdk", "17.0.1");
        Files.createSymbolicLink(machine.resolve("bin/first"), Path.of("../my tools/tuplock 1/bin/tuplock"));
        launcher = Files.createSymbolicLink(machine.resolve("second"), machine.resolve("bin/first"));

        assertThat(launch("two words", "*", "", "$HOME").output().lines())
                .endsWith("-cp", jar.toString(), Tuplock.class.getName(), "two words", "*", "", "$HOME");
    }

    @Test
    void takesTheNewestJdkOverANewerRuntimeUnlessTold() throws Exception {
        environment.put("JAVA_HOME", jdk("home", "17.0.1").toString());
        Path newest = jdk(".sdkman/candidates/java/25", "25");
        Path runtime = jre("usr/lib/jvm/jre", "26");
        jdk("usr/lib/jvm/old", "1.8.0_392");

        assertThat(launch().output()).startsWith(newest + "/bin/java\n");
        environment.put("TUPLOCK_JAVA_HOME", runtime.toString());
        assertThat(launch().output()).startsWith(runtime + "/bin/java\n");
    }

    @Test
    void findsAJavaThatIsOnlyOnThePath() throws Exception {
        Path java = jdk("elsewhere", "21").resolve("bin/java");
        Files.createSymbolicLink(machine.resolve("bin/java"), java);

        assertThat(launch().output()).startsWith(java + "\n");
    }

    @Test
    void namesAJavaThatIsMissingOrTooOld() throws Exception {
        launch().isRefusedWith("found no Java", "JDK 17 or newer");
        jdk("usr/lib/jvm/eight", "1.8.0_392");
        launch().isRefusedWith("eight is Java 8", "JDK 17 or newer");
        write("eleven/bin/java", "#!/bin/sh\necho 'openjdk version \"11.0.2\" 2019-01-15' >&2");
        environment.put("TUPLOCK_JAVA_HOME", machine + "/eleven");
        launch().isRefusedWith("eleven is Java 11");
        environment.put("TUPLOCK_JAVA_HOME", machine + "/none");
        launch().isRefusedWith("TUPLOCK_JAVA_HOME is " + machine + "/none");
    }

    @Test
    void passesOnOptionsAndAClassPathThatExists() throws Exception {
        jdk("usr/lib/jvm/jdk", "17");
        Path ideas = write("my ideas/one.jar", "");
        environment.put("TUPLOCK_JAVA_OPTS", "-Xmx1g -ea");
        environment.put("TUPLOCK_CLASSPATH", ideas + "::" + ideas.getParent() + "/*");

        assertThat(launch().output().lines())
                .containsSubsequence("-Xmx1g", "-ea", jar + ":" + ideas + ":" + ideas.getParent() + "/*");
        environment.put("TUPLOCK_CLASSPATH", "typo.jar");
        launch().isRefusedWith("TUPLOCK_CLASSPATH names typo.jar");
    }

    @Test
    void inACheckoutItBuildsWithAJdkAndOnlyAfterAChange() throws Exception {
        launcher = launcherAt("a clone/tuplock");
        Path pom = write("a clone/pom.xml", "");
        write("a clone/mvnw", "#!/bin/sh\ntouch workloads/cli/target/tuplock.jar");
        jre("usr/lib/jvm/jre", "21");
        launch().isRefusedWith("building tuplock needs a JDK");
        jdk("usr/lib/jvm/jdk", "17");

        assertThat(launch().err()).contains("building");
        assertThat(launch().err()).isEmpty();

        write("a clone/mvnw", "#!/bin/sh\necho the compiler complains; exit 1");
        Files.setLastModifiedTime(pom.resolveSibling("workloads/cli/target/tuplock.jar"), FileTime.fromMillis(0));
        Invocation broken = launch();
        assertThat(broken.status()).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(broken.err()).contains("the compiler complains", "the build failed");
    }

    /** The real script, but for looking under this test's folder where it would look in the system's. */
    private Path launcherAt(String path) throws IOException {
        String script = Files.readString(Path.of(System.getProperty("tuplock.root"), "tuplock"));
        return write(
                path, script.replace(" /usr/lib/", " \"$HOME\"/usr/lib/").replace(" /Library/", " \"$HOME\"/Library/"));
    }

    private Path jdk(String home, String version) throws IOException {
        write(home + "/bin/javac", "");
        return jre(home, version);
    }

    private Path jre(String home, String version) throws IOException {
        write(home + "/bin/java", "#!/bin/sh\nprintf '%s\\n' \"$0\" \"$@\"");
        return write(home + "/release", "JAVA_VERSION=\"" + version + "\"").getParent();
    }

    private Path write(String path, String text) throws IOException {
        Path file = machine.resolve(path);
        Files.createDirectories(file.getParent());
        assertThat(Files.writeString(file, text + "\n").toFile().setExecutable(true))
                .isTrue();
        return file;
    }

    private static Path onPath(String tool) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, tool).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow();
    }

    private Invocation launch(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(launcher.toString()));
        command.addAll(List.of(arguments));
        Path err = machine.resolve("err");
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(machine.toFile()).redirectError(err.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Invocation(process.waitFor(), out, Files.readString(err));
    }
}
