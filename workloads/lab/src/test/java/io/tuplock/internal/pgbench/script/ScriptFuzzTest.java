package io.tuplock.internal.pgbench.script;

import static io.tuplock.internal.testkit.Expect.FILE;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.pgbench.expression.EvaluationException;
import io.tuplock.internal.pgbench.expression.Variables;
import io.tuplock.internal.testkit.Expect;
import io.tuplock.internal.testkit.Seeds;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** A text as a setup file and as a pgbench script, with every expression evaluated and every variable put in. */
class ScriptFuzzTest {
    static Stream<byte[]> seeds() {
        return Seeds.of(Stream.concat(
                Seeds.files("examples/pgbench", "*.sql").stream(),
                Seeds.lines("workloads/lab/src/test/resources", "pgbench-18.txt", "#")
                        .limit(40)
                        .map(line -> "\\set x " + line.replaceFirst(" => .*", "\n"))));
    }

    @MethodSource("seeds")
    @FuzzTest
    void anyInput(byte[] input) {
        Expect.takenOrRefused(input, text -> use(text, input));
    }

    private static void use(String text, byte[] input) {
        Variables scope = new Variables(1);
        scope.setText("scale", "10");
        scope.setText("default_seed", "1");
        scope.setText("s", text.substring(0, Math.min(text.length(), 24)));
        try {
            SetupFile.parse(FILE, text).forEach(ScriptFuzzTest::locateErrors);
        } catch (BadInputException refusal) {
            Expect.clear(String.valueOf(refusal.getMessage()), input);
        }
        for (ScriptCommand command : Script.parse(FILE, text).commands()) {
            try {
                run(command.action(), scope);
            } catch (EvaluationException refusal) {
                Expect.clear(String.valueOf(refusal.getMessage()), input);
            }
        }
    }

    private static void run(ScriptCommand.Action action, Variables scope) {
        if (action instanceof ScriptCommand.Assign assign) {
            scope.set(assign.variable(), assign.value().evaluate(scope));
        } else if (action instanceof ScriptCommand.Branch branch) {
            branch.condition().evaluate(scope).isTrue();
        } else if (action instanceof ScriptCommand.Sleep sleep) {
            sleep.amount().evaluate(scope).asDouble();
        } else if (action instanceof ScriptCommand.Sql sql) {
            locateErrors(sql.template());
            sql.template().substitute(scope);
        }
    }

    private static void locateErrors(SqlTemplate sql) {
        int length = sql.source().length();
        for (int position : new int[] {0, length / 2, length, length + 9}) {
            sql.placeOf(position, reference -> "$1");
        }
    }
}
