package io.tuplock.internal.pgbench.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.pgbench.expression.Place;
import io.tuplock.internal.pgbench.expression.Variables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptTest {
    @Test
    void cutsAtSemicolonsAndMetaCommandsButNotInsideQuotesOrComments() {
        Script script = Script.parse("f.sql", """
                -- a comment; with \\set in it
                \\SET x 1 + \\
                   2
                /* one /* two; */ ; */ SELECT 'a;''b', "c;", E'\\';', $q$ $$; $q$;;
                SELECT 1 AS a \\; SELECT 2
                  AS b \\aset p_
                SELECT 3 AS c; \\gset
                END -- no semicolon""");
        assertThat(script.commands())
                .extracting(ScriptCommand::text)
                .containsExactly(
                        "\\set x 1 + 2",
                        "SELECT 'a;''b', \"c;\", E'\\';', $q$ $$; $q$",
                        "SELECT 1 AS a  ; SELECT 2 AS b \\aset p_",
                        "SELECT 3 AS c \\gset",
                        "END");
    }

    @Test
    void substitutesVariablesButNotCastsOrTimes() {
        Variables scope = new Variables(1);
        scope.setText("größe", "007");
        assertThat(sql("SELECT :größe::int, ':größe', '12:30', 'a:b' FROM t_:größe")
                        .substitute(scope))
                .isEqualTo("SELECT 007::int, '007', '12:30', 'a:b' FROM t_007");
    }

    @Test
    void tracesAPositionInTheSentTextBackToTheFile() {
        SqlTemplate sql = sql("\n  SELECT :a_long_name,\n :b, oops");
        String sent = sql.render(reference -> "$1");
        assertThat(sql.placeOf(sent.indexOf("oops") + 1, reference -> "$1")).isEqualTo(new Place("f.sql", 3, 6));
        assertThat(sql.placeOf(sent.indexOf("1") + 1, reference -> "$1")).isEqualTo(new Place("f.sql", 2, 10));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT 1;~\\shell rm x           | f.sql:2:1: \\shell is refused: tuplock runs no shell commands
            \\setshell x date                | f.sql:1:1: \\setshell is refused: tuplock runs no shell commands
            \\copy t                         | f.sql:1:1: \\copy is not a pgbench command
            \\set                            | f.sql:1:1: \\set needs a variable and an expression
            \\set 1x 1                       | f.sql:1:6: invalid variable name: "1x"
            \\set x 1 + \\~  * 2             | f.sql:2:3: syntax error at "*"
            \\sleep 1.5 ms                   | f.sql:1:1: \\sleep needs a whole number or a variable, and then us, ms or s
            \\sleep 1 h                      | f.sql:1:1: \\sleep takes us, ms or s, not "h"
            \\set x 1~\\gset                 | f.sql:2:1: \\gset must follow an SQL command
            \\if 1~\\if 2~\\endif            | f.sql:1:1: \\if without a matching \\endif
            \\if 1~\\else~\\elif 1~\\endif   | f.sql:3:1: \\elif after \\else
            \\else                           | f.sql:1:1: \\else without a matching \\if
            \\if 1~\\endif x                 | f.sql:2:7: \\endif takes no argument
            SELECT 1;~SELECT 'a;             | f.sql:2:8: this quote is never closed
            SELECT /* a                      | f.sql:1:8: this /* is never closed
            SELECT $x$ a $$                  | f.sql:1:8: this $x$ is never closed
            \\set\u00A0x 1                 | f.sql:1:5: this is a no-break space; type an ordinary one
            -- nothing                       | f.sql: the script holds no command
            """)
    void namesThePlaceAndCauseOfAMistake(String lines, String message) {
        assertThatThrownBy(() -> Script.parse("f.sql", lines.replace('~', '\n')))
                .hasMessage(message);
    }

    @Test
    void namesEveryMistakeAtOnce() {
        String script = "\\shell a\n\\if 1 +\n\\setshell x b\n\\else x\n\\endif\nSELECT 'a";
        assertThatThrownBy(() -> Script.parse("f.sql", script)).hasMessage("""
                5 things stand in the way:
                  f.sql:1:1: \\shell is refused: tuplock runs no shell commands
                  f.sql:2:8: the expression ends too early
                  f.sql:3:1: \\setshell is refused: tuplock runs no shell commands
                  f.sql:4:6: \\else takes no argument
                  f.sql:6:8: this quote is never closed""");
    }

    @ParameterizedTest
    @CsvSource({"2.7, 2", "1e3, 1", "+4, 4", "5ms, 5"})
    void sleepsForTheWholeNumberThatAVariableBeginsWith(String text, long amount) {
        Variables scope = new Variables(1);
        scope.setText("t", text);
        ScriptCommand.Sleep sleep = (ScriptCommand.Sleep)
                Script.parse("f.sql", "\\sleep :t us").commands().get(0).action();
        assertThat(sleep.amount().evaluate(scope).asInt()).isEqualTo(amount);
    }

    @Test
    void aSetupFileMayHoldWhatOnlyChangesPsqlsOutput() {
        assertThat(SetupFile.parse("s.sql", "\\set ON_ERROR_STOP on\n\\timing\nCREATE TABLE t ();\nVACUUM t"))
                .extracting(SqlTemplate::source)
                .containsExactly("CREATE TABLE t ()", "VACUUM t");
        assertThatThrownBy(() -> SetupFile.parse("s.sql", "\\i other.sql"))
                .hasMessage("s.sql:1:1: psql's \\i is not supported in a setup file");
        assertThatThrownBy(() -> SetupFile.parse("s.sql", "\\! date")).hasMessageContaining("no shell commands");
    }

    private static SqlTemplate sql(String text) {
        return ((ScriptCommand.Sql)
                        Script.parse("f.sql", text).commands().get(0).action())
                .template();
    }
}
