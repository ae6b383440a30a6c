package io.tuplock.internal.cli;

import io.tuplock.internal.io.BadInputException;
import java.io.File;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What a pasted pgbench command line may hold that changes nothing here: there is no server, no log and no old table. */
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
                "--unlogged-tables",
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

    /** These stay out of the command in a report, and with them the names of hosts and users. */
    static boolean holds(OptionSpec option) {
        return option.userObject() instanceof Field field && field.getDeclaringClass() == IdleOptions.class;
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
    void refuseStrayWords(boolean forScripts) {
        for (String word : words) {
            if (!forScripts || word.endsWith(".sql") || new File(word).isFile()) {
                throw new BadInputException(
                        "unexpected argument '" + word + "': give each script with -f, or a workload with --workload");
            }
        }
    }
}
