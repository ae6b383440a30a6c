package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckHistoryTest {
    @ParameterizedTest
    @CsvSource({"threads, read-committed", "threads, repeatable-read", "sim, read-committed"})
    void everyOperationUnderContentionLeavesALegalHistory(String engine, String isolation) {
        String line = "run --check-history --variant combined -c 4 -t 200 --warmup 0 --rows 5 --rows-per-transaction 3"
                + " --mix update=4,select=3,delete-insert,for-share,for-key-share,for-update --rollback-rate 10"
                + " --deadlock-timeout 1ms --engine " + engine + " --isolation " + isolation;
        assertThat(tuplock(line.split(" ")).output()).containsPattern("History: no anomaly in [1-9][\\d,]{2,} trans");
    }
}
