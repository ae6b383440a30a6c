package io.tuplock.internal.pgbench.script;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.pgbench.expression.Value;
import io.tuplock.internal.pgbench.expression.Variables;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;

class ScriptRoundTripTest {
    @Property(seed = "1", tries = 200)
    void statementsComeBackWholeWhateverHidesTheirSemicolons(
            @ForAll @Size(min = 1, max = 5) List<@From("statements") String> statements) {
        assertThat(Script.parse("a.sql", String.join(";\n", statements)).commands())
                .map(command ->
                        ((ScriptCommand.Sql) command.action()).template().source())
                .isEqualTo(statements);
    }

    @Provide
    Arbitrary<String> statements() {
        return Arbitraries.of("';'", "\";\"", "$$;$$", "$a$;$$;$a$", "E'\\';'", "/* ; /* ; */ */", "-- ;\n", "1::int")
                .list()
                .ofMaxSize(5)
                .map(parts -> "SELECT " + String.join(" ", parts) + " :x");
    }

    @Property(seed = "1", tries = 200)
    void aNumberIsReadBackFromItsText(@ForAll long whole, @ForAll double real) {
        assertThat(evaluate(Long.toString(whole))).isEqualTo(Value.of(whole));
        assertThat(evaluate(Double.toString(real))).isEqualTo(Value.of(real));
    }

    private static Value evaluate(String expression) {
        ScriptCommand set =
                Script.parse("a.sql", "\\set x " + expression).commands().get(0);
        return ((ScriptCommand.Assign) set.action()).value().evaluate(new Variables(1));
    }
}
