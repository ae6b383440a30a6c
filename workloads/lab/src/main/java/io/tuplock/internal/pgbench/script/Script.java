package io.tuplock.internal.pgbench.script;

import java.util.List;

/** A pgbench script: what a client runs as one transaction. */
public record Script(String name, List<ScriptCommand> commands) {
    /** Parses a script, or says where and why it is malformed. */
    public static Script parse(String name, String text) {
        return Mistakes.refuseAll(mistakes -> parse(name, text, mistakes));
    }

    /** Parses as much as it can. The result must not be run if there were mistakes. */
    public static Script parse(String name, String text, Mistakes mistakes) {
        return new Script(name, new ScriptParser(name, text, mistakes).parse());
    }
}
