package io.tuplock.internal.pgbench.script;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.pgbench.expression.ScriptExpr;
import io.tuplock.internal.pgbench.expression.ScriptExprReader;
import io.tuplock.internal.pgbench.expression.Value;
import io.tuplock.internal.pgbench.expression.Variables;
import io.tuplock.internal.pgbench.script.ScriptCommand.Action;
import io.tuplock.internal.pgbench.script.ScriptCommand.Assign;
import io.tuplock.internal.pgbench.script.ScriptCommand.Branch;
import io.tuplock.internal.pgbench.script.ScriptCommand.Capture;
import io.tuplock.internal.pgbench.script.ScriptCommand.Marker;
import io.tuplock.internal.pgbench.script.ScriptCommand.Sleep;
import io.tuplock.internal.pgbench.script.ScriptCommand.Sql;
import io.tuplock.internal.pgbench.script.ScriptReader.Meta;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives pgbench's meta-commands their meaning, and matches each {@code \if} with its branches. */
final class ScriptParser {
    /** Each client keeps figures, and perhaps a plan, for each. */
    private static final int MAX_COMMANDS = 10_000;

    private static final Pattern FIRST_WORD = Pattern.compile("(?:\\s|\\\\\n)*+([^\\s\\\\]+)");
    private static final Pattern SLEEP = Pattern.compile("(:\\S+(?= |$)|[+-]?\\d{1,9}) ?([a-zA-Z]*)");

    /** The latest branch of a block that is still open. */
    private record OpenBlock(Meta opener, Meta latest, int index, ScriptExpr condition) {}

    private final String file;
    private final Mistakes mistakes;
    private final ScriptReader reader;
    private final List<ScriptCommand> commands = new ArrayList<>();
    private final Deque<OpenBlock> blocks = new ArrayDeque<>();

    ScriptParser(String file, String text, Mistakes mistakes) {
        this.file = file;
        this.mistakes = mistakes;
        reader = new ScriptReader(file, text);
    }

    List<ScriptCommand> parse() {
        while (reader.hasNext()) {
            if (commands.size() == MAX_COMMANDS) {
                throw new BadInputException(file + ": has more than the limit of " + MAX_COMMANDS + " commands");
            }
            if (reader.nextIsMeta()) {
                Meta meta = reader.readMeta();
                mistakes.note(() -> meta(meta));
            } else {
                SqlTemplate sql = reader.readSql();
                commands.add(new ScriptCommand(sql.place(), sql.oneLine(), new Sql(sql, Capture.NOTHING, "")));
            }
        }
        if (!blocks.isEmpty()) {
            throw blocks.peek().opener.place().error("\\if without a matching \\endif");
        }
        if (commands.isEmpty() && mistakes.isEmpty()) {
            throw new BadInputException(file + ": the script holds no command");
        }
        return List.copyOf(commands);
    }

    private void meta(Meta meta) {
        meta.refuseShell();
        switch (meta.name()) {
            case "set" -> add(meta, assignment(meta));
            case "sleep" -> add(meta, sleep(meta));
            case "gset" -> capture(meta, Capture.ONE_ROW);
            case "aset" -> capture(meta, Capture.ALL_RESULTS);
            case "if" -> openBranch(meta, meta, condition(meta));
            case "elif" -> openBranch(closeBranch(meta), meta, condition(meta));
            case "else" -> openBranch(closeBranch(meta), bare(meta), scope -> Value.of(true));
            case "endif" -> {
                closeBranch(meta);
                add(bare(meta), Marker.END_IF);
            }
            case "startpipeline" -> add(bare(meta), Marker.START_PIPELINE);
            case "syncpipeline" -> add(bare(meta), Marker.SYNC_PIPELINE);
            case "endpipeline" -> add(bare(meta), Marker.END_PIPELINE);
            case "setrandom" ->
                throw meta.place().error("\\setrandom is gone from pgbench; write \\set x random(a, b)");
            default -> throw meta.place().error("\\" + meta.name() + " is not a pgbench command");
        }
    }

    private void add(Meta meta, Action action) {
        commands.add(new ScriptCommand(meta.place(), meta.oneLine(), action));
    }

    /** A wrong condition still opens its branch, or the block's other commands would be blamed too. */
    private ScriptExpr condition(Meta meta) {
        try {
            return ScriptExprReader.parse(meta.rest(), meta.restPlace());
        } catch (BadInputException mistake) {
            mistakes.add(mistake);
            return scope -> Value.of(false);
        }
    }

    private Meta bare(Meta meta) {
        if (!meta.words().isEmpty()) {
            mistakes.add(meta.restPlace().error("\\" + meta.name() + " takes no argument"));
        }
        return meta;
    }

    private static Assign assignment(Meta meta) {
        Matcher name = FIRST_WORD.matcher(meta.rest());
        if (!name.lookingAt()) {
            throw meta.place().error("\\set needs a variable and an expression");
        }
        checkName(meta, name.group(1));
        return new Assign(
                name.group(1),
                ScriptExprReader.parse(
                        meta.rest().substring(name.end()), meta.restPlace().after(name.group())));
    }

    private static void checkName(Meta meta, String name) {
        if (!Variables.NAME.matcher(name).matches()) {
            throw meta.restPlace()
                    .after(meta.rest().substring(0, meta.rest().indexOf(name)))
                    .error("invalid variable name: \"" + name + "\"");
        }
    }

    private static Sleep sleep(Meta meta) {
        Matcher matcher = SLEEP.matcher(String.join(" ", meta.words()));
        if (!matcher.matches()) {
            throw meta.place().error("\\sleep needs a whole number or a variable, and then us, ms or s");
        }
        TimeUnit unit = switch (matcher.group(2).toLowerCase(Locale.ROOT)) {
            case "us" -> TimeUnit.MICROSECONDS;
            case "ms" -> TimeUnit.MILLISECONDS;
            case "s", "" -> TimeUnit.SECONDS;
            default -> throw meta.place().error("\\sleep takes us, ms or s, not \"" + matcher.group(2) + "\"");
        };
        String amount = matcher.group(1);
        if (!amount.startsWith(":")) {
            Value constant = Value.of(Long.parseLong(amount));
            return new Sleep(scope -> constant, unit);
        }
        String variable = amount.substring(1);
        checkName(meta, variable);
        return new Sleep(scope -> scope.leadingInteger(variable), unit);
    }

    private void capture(Meta meta, Capture capture) {
        int last = commands.size() - 1;
        if (last < 0 || !(commands.get(last).action() instanceof Sql sql) || sql.capture() != Capture.NOTHING) {
            throw meta.place().error("\\" + meta.name() + " must follow an SQL command");
        }
        if (meta.words().size() > 1) {
            throw meta.place().error("\\" + meta.name() + " takes at most one argument, a prefix");
        }
        meta.words().forEach(prefix -> checkName(meta, prefix));
        ScriptCommand command = commands.get(last);
        Sql capturing = new Sql(sql.template(), capture, String.join("", meta.words()));
        commands.set(last, new ScriptCommand(command.place(), command.text() + " " + meta.oneLine(), capturing));
    }

    /** The branch gets its real action when it is closed, since only then is its end known. */
    private void openBranch(Meta opener, Meta meta, ScriptExpr condition) {
        blocks.push(new OpenBlock(opener, meta, commands.size(), condition));
        add(meta, Marker.END_IF);
    }

    /** Ends the latest branch at the command about to be added, and gives its block's {@code \if}. */
    private Meta closeBranch(Meta meta) {
        OpenBlock block = blocks.poll();
        if (block == null) {
            throw meta.place().error("\\" + meta.name() + " without a matching \\if");
        }
        if (block.latest.name().equals("else") && !meta.name().equals("endif")) {
            mistakes.add(meta.place().error("\\" + meta.name() + " after \\else"));
        }
        Branch branch = new Branch(block.condition, block.latest.name().equals("if"), commands.size());
        commands.set(block.index, new ScriptCommand(block.latest.place(), block.latest.oneLine(), branch));
        return block.opener;
    }
}
