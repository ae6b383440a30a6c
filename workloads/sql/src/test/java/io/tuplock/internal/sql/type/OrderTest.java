package io.tuplock.internal.sql.type;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrderTest {
    @ParameterizedTest
    @CsvSource({"numeric,1.0,1.000", "numeric,0,0.00", "float8,0,-0", "float4,nan,NaN", "bpchar,a,'a  '"})
    void equalValuesHashAlike(String name, String a, String b) {
        SqlType type = SqlType.named(name);
        assertThat(type.compare(type.parse(a), type.parse(b))).isZero();
        assertThat(type.hash(type.parse(a))).isEqualTo(type.hash(type.parse(b)));
    }

    @Test
    void nanFollowsInfinity() {
        for (SqlType type : List.of(SqlType.NUMERIC, SqlType.FLOAT4, SqlType.FLOAT8)) {
            assertThat(sorted(type, "NaN", "2", "Infinity", "-Infinity", "-3"))
                    .containsExactly("-Infinity", "-3", "2", "Infinity", "NaN");
        }
    }

    @Test
    void textSortsByItsUtf8Bytes() {
        assertThat(sorted(SqlType.TEXT, "😀", "ﬁ", "a", "B", "")).containsExactly("", "B", "a", "ﬁ", "😀");
    }

    private static List<String> sorted(SqlType type, String... texts) {
        return Stream.of(texts)
                .map(type::parse)
                .sorted(type::compare)
                .map(type::format)
                .toList();
    }
}
