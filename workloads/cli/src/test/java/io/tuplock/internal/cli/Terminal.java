package io.tuplock.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Runs command lines in a folder, as a user would. A JVM cannot change its folder, and one for each command would be
 * slow, so a second JVM runs them all. Bash does the quoting, variables and wildcards.
 */
final class Terminal implements AutoCloseable {
    /** In bash, tuplock only notes its arguments. */
    private static final String PRELUDE = """
            tuplock() { printf '%s\\0' tuplock "$@" $'\\n' >&3; }
            parallel() {
              local command=()
              while [ "$1" != ::: ]; do command+=("$1"); shift; done
              for each in "${@:2}"; do "${command[@]//\\{\\}/$each}"; done
            }
            SLURM_ARRAY_TASK_ID=1
            exec 3>&1
            set -eu
            """;

    private final Path folder;
    private final Process jvm;
    private final ObjectOutputStream requests;
    private final ObjectInputStream replies;

    Terminal(Path folder) throws IOException {
        this.folder = folder;
        ProcessBuilder builder = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Terminal.class.getName())
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("XDG_CONFIG_HOME", folder.toString());
        jvm = builder.start();
        requests = new ObjectOutputStream(jvm.getOutputStream());
        requests.flush();
        replies = new ObjectInputStream(jvm.getInputStream());
    }

    /** The arguments of each call of tuplock that a line makes. */
    List<List<String>> expand(String line) throws IOException, InterruptedException {
        List<List<String>> calls = new ArrayList<>();
        for (String call : bash("-c", PRELUDE + line + "\nwait").split("\0\n\0", 0)) {
            List<String> words = List.of(call.split("\0", -1));
            calls.add(words.subList(1, words.size()));
        }
        return calls;
    }

    void checkSyntax(String script) throws IOException, InterruptedException {
        bash("-nc", script);
    }

    private String bash(String flags, String script) throws IOException, InterruptedException {
        Process bash = new ProcessBuilder("bash", flags, script)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(bash.getInputStream().readAllBytes(), UTF_8);
        if (bash.waitFor() != 0) {
            throw new AssertionError(script + "\n" + output);
        }
        return output;
    }

    void write(String file, String text) throws IOException {
        Files.writeString(folder.resolve(file), text);
    }

    Invocation run(List<String> arguments) throws IOException, ClassNotFoundException {
        requests.writeObject(arguments.toArray(String[]::new));
        requests.flush();
        return new Invocation(replies.readInt(), (String) replies.readObject(), (String) replies.readObject());
    }

    @Override
    public void close() {
        jvm.destroyForcibly().onExit().join();
    }

    public static void main(String[] unused) throws IOException, ClassNotFoundException {
        Locale.setDefault(Locale.ROOT);
        ObjectOutputStream replies = new ObjectOutputStream(System.out);
        replies.flush();
        try (ObjectInputStream requests = new ObjectInputStream(System.in)) {
            while (true) {
                Invocation done = Invocation.tuplock((String[]) requests.readObject());
                replies.writeInt(done.status());
                replies.writeObject(done.out());
                replies.writeObject(done.err());
                replies.flush();
            }
        } catch (EOFException testsEnded) {
            // Nobody is left to answer.
        }
    }
}
