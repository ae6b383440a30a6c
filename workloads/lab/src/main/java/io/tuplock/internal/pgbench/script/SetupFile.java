package io.tuplock.internal.pgbench.script;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.pgbench.script.ScriptReader.Meta;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads the SQL that makes a workload's tables, as it would be given to psql. */
public final class SetupFile {
    private static final int MAX_STATEMENTS = 500_000;

    /** psql's commands that change only what it prints. */
    private static final Set<String> COSMETIC =
            Set.of("echo", "qecho", "timing", "pset", "x", "restrict", "unrestrict");

    private static final Set<String> COSMETIC_VARIABLES = Set.of("ON_ERROR_STOP", "ECHO", "QUIET", "VERBOSITY");

    private SetupFile() {}

    /** The file's statements, each of which runs by itself. */
    public static List<SqlTemplate> parse(String name, String text) {
        return Mistakes.refuseAll(mistakes -> parse(name, text, mistakes));
    }

    /** The statements, without the commands that are mistakes. */
    public static List<SqlTemplate> parse(String name, String text, Mistakes mistakes) {
        ScriptReader reader = new ScriptReader(name, text);
        List<SqlTemplate> statements = new ArrayList<>();
        while (reader.hasNext()) {
            if (statements.size() == MAX_STATEMENTS) {
                throw new BadInputException(name + ": has more than the limit of " + MAX_STATEMENTS + " statements");
            }
            if (reader.nextIsMeta()) {
                Meta meta = reader.readMeta();
                mistakes.note(() -> skip(meta));
            } else {
                statements.add(withoutQuotedVariables(reader.readSql()));
            }
        }
        if (statements.isEmpty() && mistakes.isEmpty()) {
            throw new BadInputException(name + ": holds no SQL");
        }
        return List.copyOf(statements);
    }

    /** Unlike pgbench, psql leaves what is in quotes alone. */
    private static SqlTemplate withoutQuotedVariables(SqlTemplate sql) {
        return new SqlTemplate(
                sql.place(),
                sql.source(),
                sql.references().stream().filter(each -> !each.quoted()).toList(),
                sql.compound());
    }

    private static void skip(Meta meta) {
        meta.refuseShell();
        boolean sets = meta.name().equals("set") && !meta.words().isEmpty();
        if (sets ? !COSMETIC_VARIABLES.contains(meta.words().get(0)) : !COSMETIC.contains(meta.name())) {
            String advice = sets ? "; give variables with -D NAME=VALUE" : "";
            throw meta.place().error("psql's \\" + meta.name() + " is not supported in a setup file" + advice);
        }
    }
}
