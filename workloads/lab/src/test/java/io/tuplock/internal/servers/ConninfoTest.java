package io.tuplock.internal.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.tuplock.internal.io.BadInputException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConninfoTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            host=h password=sesame user=me              | host=h user=me                      | sesame
            password = 'open \\'sesame' host='a b'      | host='a b'                          | open 'sesame
            postgresql://me:se%40same@h:5/db            | postgresql://me@h:5/db              | se@same
            postgres://me:se@sa?me@h/db                 | postgres://me@h/db                  | se@sa?me
            postgres://h?password=a+b&sslmode=disable   | postgres://h?sslmode=disable        | a+b
            """)
    void thePasswordReachesOnlyTheEnvironment(String given, String shown, String password) {
        Conninfo connection = Conninfo.parse(given);

        assertThat(connection).hasToString(shown);
        assertThat(connection.environment()).containsOnly(entry("PGPASSWORD", password));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sesame",
                "password=open sesame",
                "password='sesame",
                "postgres://me:ses/ame@h",
                "postgres://me:ses%ame@h",
                "sslpassword=sesame"
            })
    void aComplaintQuotesNothing(String given) {
        assertThatThrownBy(() -> Conninfo.parse(given))
                .isInstanceOf(BadInputException.class)
                .message()
                .doesNotContain("ses");
    }

    @Test
    void theScratchDatabaseAndTheSettingsFollowTheUsers() {
        assertThat(Conninfo.parse("dbname=mine options=-cx=1")
                        .with("dbname", "scratch")
                        .setting(Map.of("a", "b c")))
                .hasToString("dbname=scratch options='-cx=1 -c a=b\\\\ c'");
        assertThat(Conninfo.parse("postgresql://me@h/mine").with("dbname", "scratch"))
                .hasToString("postgresql://me@h/mine?dbname=scratch");
    }
}
