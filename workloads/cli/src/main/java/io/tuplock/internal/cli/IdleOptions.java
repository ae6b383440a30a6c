package io.tuplock.internal.cli;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What a pasted pgbench command line may hold that changes nothing here: every run has new tables, and only --postgres names a server. */
@SuppressWarnings("UnusedVariable") // Picocli needs somewhere to put them.
final class IdleOptions {
    @Option(
            names = {
                "-n",
                "--no-vacuum",
                "-v",
                "--vacuum-all",
                "-i",
                "--initialize",
                "-q",
                "--quiet",
                "--failures-detailed",
                "--verbose-errors",
                "--exit-on-abort",
                "--progress-timestamp"
            },
            hidden = true)
    private boolean flag;

    @Option(
            names = {"--host", "-p", "--port", "-U", "--username", "-d", "--dbname"},
            hidden = true)
    private @Nullable String connection;

    /** The word pgbench itself, and a database's name. */
    @Parameters(arity = "0..2", hidden = true)
    private List<String> words = new ArrayList<>();

    /** Whether it is one of pgbench's options that would change something, and that tuplock lacks. */
    static boolean isRefused(String argument) {
        return argument.matches("(-l|-C|--(log|log-prefix|aggregate-interval|sampling-rate|connect|partitions"
                + "|partition-method|tablespace|index-tablespace|show-script|debug))(=.*)?");
    }

    /** Alone, {@code -h} asks for help. Before a word, it is pgbench's host. */
    static String[] withHostSpelledOut(String... arguments) {
        String[] words = arguments.clone();
        for (int i = 1;
                i + 1 < words.length && List.of("run", "compare", "sweep").contains(words[0]);
                i++) {
            if (words[i].equals("-h") && !words[i + 1].startsWith("-")) {
                words[i] = "--host";
            }
        }
        return words;
    }

    /** Without a script, a stray word is more likely a mistake than a database's name. With one, a file's name is. */
    void refuseStrayWords(Setup setup) {
        boolean forScripts = Stream.of(
                        Options.FILE,
                        Options.BUILTIN,
                        Options.SELECT_ONLY,
                        Options.SKIP_SOME_UPDATES,
                        Options.SCALE,
                        Options.PROTOCOL,
                        Options.DEFINE,
                        Options.INIT_STEPS,
                        Options.REPORT_PER_COMMAND,
                        Options.FOREIGN_KEYS,
                        Options.SET,
                        Options.CHECK)
                .anyMatch(setup::has);
        if (connection != null && setup.has(Options.POSTGRES)) {
            throw new BadInputException("-h, -p, -U and -d choose no server here: put them in --postgres");
        }
        for (String word : words) {
            if (!forScripts || word.contains("=") || word.endsWith(".sql") || new File(word).isFile()) {
                throw new BadInputException(
                        setup.has(Options.POSTGRES)
                                ? "unexpected argument: put quotes around the whole connection string"
                                : "unexpected argument '" + word
                                        + "': give each script with -f, or a workload with --workload");
            }
        }
    }
}
