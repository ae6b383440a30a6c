package io.tuplock.internal.pgbench.script;

import java.util.List;

/** A pgbench script: what a client runs as one transaction. */
public record Script(String name, List<ScriptCommand> commands) {
    /** Parses a script, or says where and why it is malformed. */
    public static Script parse(String name, String text) {
        return new Script(name, new ScriptParser(name, text).parse());
    }
}
