package io.tuplock.internal.pgbench;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.TextFiles;
import io.tuplock.internal.pgbench.script.Script;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;

/**
 * A script's text, and how often it is picked.
 *
 * @param name its file as the user named it, or the built-in script's name
 */
public record Source(String name, String text, int weight) implements Serializable {
    public static final int MAX_MEBIBYTES = 1;
    public static final List<String> BUILT_IN = List.of("tpcb-like", "simple-update", "select-only");

    /** Reads {@code FILE[@WEIGHT]}. */
    public static Source file(String argument) {
        BiFunction<String, Integer, Source> read =
                (name, weight) -> new Source(name, TextFiles.read(Path.of(name), MAX_MEBIBYTES), weight);
        return Files.exists(Path.of(argument)) ? read.apply(argument, 1) : weighted(argument, read);
    }

    /** Finds {@code NAME[@WEIGHT]}. As in pgbench, the name may be cut short. */
    public static Source builtIn(String argument) {
        return weighted(argument, (prefix, weight) -> {
            List<String> names =
                    BUILT_IN.stream().filter(name -> name.startsWith(prefix)).toList();
            if (names.size() != 1) {
                throw new BadInputException("-b " + prefix + ": choose from " + String.join(", ", BUILT_IN));
            }
            return new Source(names.get(0), builtInText(names.get(0)), weight);
        });
    }

    private static Source weighted(String argument, BiFunction<String, Integer, Source> find) {
        int at = argument.lastIndexOf('@');
        if (at < 0 || argument.indexOf('/', at) > 0) {
            return find.apply(argument, 1);
        }
        String weight = argument.substring(at + 1);
        if (!weight.matches("\\d{1,9}")) {
            throw new BadInputException(argument + ": the weight after @ must be a whole number from 0 to 999999999");
        }
        return find.apply(argument.substring(0, at), Integer.parseInt(weight));
    }

    /** The transactions that pgbench's manual specifies. */
    private static String builtInText(String name) {
        String account = "\\set aid random(1, 100000 * :scale)\n";
        String read = "SELECT abalance FROM pgbench_accounts WHERE aid = :aid;\n";
        if (name.equals("select-only")) {
            return account + read;
        }
        String hotRows = """
                UPDATE pgbench_tellers SET tbalance = tbalance + :delta WHERE tid = :tid;
                UPDATE pgbench_branches SET bbalance = bbalance + :delta WHERE bid = :bid;
                """;
        return account + """
                \\set bid random(1, :scale)
                \\set tid random(1, 10 * :scale)
                \\set delta random(-5000, 5000)
                BEGIN;
                UPDATE pgbench_accounts SET abalance = abalance + :delta WHERE aid = :aid;
                """ + read + (name.equals("tpcb-like") ? hotRows : "") + """
                INSERT INTO pgbench_history (tid, bid, aid, delta, mtime)
                  VALUES (:tid, :bid, :aid, :delta, CURRENT_TIMESTAMP);
                END;
                """;
    }

    boolean isBuiltIn() {
        return BUILT_IN.contains(name) && text.equals(builtInText(name));
    }

    Script parse() {
        return Script.parse(name, text);
    }

    /** The name without its folder or extension. */
    String shortName() {
        return withoutFolder(name).replaceFirst("(?i)(?<=.)\\.(sql|pgbench|pgb)$", "");
    }

    static String withoutFolder(String file) {
        return file.substring(file.lastIndexOf('/') + 1);
    }
}
