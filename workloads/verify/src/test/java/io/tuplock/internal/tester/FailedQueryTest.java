package io.tuplock.internal.tester;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.spec.SpecSource;
import org.junit.jupiter.api.Test;

class FailedQueryTest {
    @Test
    void aSyntaxErrorAtANoBreakSpaceNamesIt() {
        assertThat(syntaxErrorAt("SELECT\u00A01")).startsWith("a.spec:1:9:").contains("no-break space");
        assertThat(syntaxErrorAt("SELEKT")).endsWith("(SQLSTATE 42601)");
    }

    private static String syntaxErrorAt(String sql) {
        Reply.Failure error = new Reply.Failure("42601", "syntax error at or near \"" + sql + "\"", 1, "");
        return new FailedQuery("setup", sql, error).describe(new SpecSource("a.spec", "setup { " + sql + " }"));
    }
}
