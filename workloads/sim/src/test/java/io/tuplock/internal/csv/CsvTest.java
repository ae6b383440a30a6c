package io.tuplock.internal.csv;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CsvTest {
    @Test
    void textStaysText() {
        assertThat(Csv.line(List.of("=1+1", -1.5, "a,\"b\"", "-x"))).isEqualTo("'=1+1,-1.5,\"a,\"\"b\"\"\",'-x\n");
    }
}
