package io.tuplock.internal.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.runtime.Step;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CostProfileTest {
    private static final CostProfile POSTGRES = CostProfile.postgres();
    private static final double BEHIND_A_SOCKET = 1.69;

    @Test
    void postgresPricesEveryStepAndSaysHow() {
        assertThat(POSTGRES.asMap().keySet())
                .containsAll(CostProfile.free().asMap().keySet());
        assertThat(POSTGRES.costs()).allSatisfy(cost -> {
            assertThat(cost.nanos()).isNotNegative();
            assertThat(cost.source()).isIn("measured", "derived", "estimated");
        });
    }

    @ParameterizedTest
    @CsvSource({
        "89, fetch pin page_lock",
        "108, lock_finds_updated pin page_lock page_lock",
        "194, lock_row pin page_lock",
        "182, update_finds_updated pin page_lock",
        "303, update_row pin page_lock",
        "158, heavyweight_lock lock_table lock_table page_lock page_lock",
        "157, table_lock_fast_path page_lock page_lock",
        "23, snapshot page_lock",
        "162, scan_page pin page_lock",
        "790, index_lookup page_lock pin page_lock scan_version fetch",
        "3360, statement statement_end snapshot page_lock",
        "1820, transaction wal_insert heavyweight_lock lock_table lock_table page_lock page_lock page_lock page_lock page_lock",
    })
    void theStepsAddUpToWhatWasTimedWholeInALoop(double timed, String parts) {
        List<String> unscaled = List.of("page_lock", "wal_insert");
        assertThat(Arrays.stream(parts.split(" "))
                        .mapToDouble(part -> POSTGRES.nanos(part) / (unscaled.contains(part) ? 1 : BEHIND_A_SOCKET))
                        .sum())
                .isCloseTo(timed, withinPercentage(0.5));
    }

    @Test
    void aWrittenProfileReadsBackEvenAsUtf16(@TempDir Path folder) throws IOException {
        CostProfile profile = POSTGRES.withOverride("PIN = 0.25").withOverride("variant.probe=1e3");
        Path file = folder.resolve("mine.csv");
        Files.writeString(file, profile.toText("mine").replace("\n", "\r\n"), StandardCharsets.UTF_16);

        CostProfile read = CostProfile.load(file.toString());

        assertThat(read.costs()).isEqualTo(profile.costs());
        assertThat(read.nanos("variant.probe")).isEqualTo(1000);
        assertThat(read.nanos("variant.unpriced")).isZero();
        assertThat(CostProfile.of("copy", read.asMap()).asMap()).isEqualTo(profile.asMap());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "step,ns\npin,1.5",
                "\"# mine, all mine\",,\n\n Step , NS \n,,\n\"PIN\", 1.50 ,,\n",
                "sep=;\nstep;ns;source\nformat_version;1;\npin;1,5;set",
                "step;ns;notes\npin;1,5;\"line one\n# line two\"",
                "My costs, 2026;;\nMeasured on a 19\" rack\n\nstep;ns\n  # mine\npin;1,50E+00",
                "ns\tstep\n1.5\tpin\n"
            })
    void spreadsheetsWaysAreReadAndMissingStepsCostWhatTheyDoInPostgres(String text) {
        assertThat(CostProfile.parse("f", text).asMap())
                .isEqualTo(POSTGRES.with(Step.PIN.label(), 1.5).asMap());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                              | f: holds no costs
            pin,63                          | f:1:1: a cost profile begins with a header
            step,ns/pinn,63                 | f:2:1: there is no step 'pinn'
            step,ns/pin,-1                  | must be a number of nanoseconds
            step,ns/pin,NaN                 | must be a number of nanoseconds
            step,ns/pin                     | must be a number of nanoseconds
            step,ns/pin,2e9                 | must be from 0 to 1000000000 ns
            step,ns/pin,1/pin,2             | f:3:1: pin is given twice
            step,ns/pin,1,5                 | more columns than the header
            step,ns,source,notes/pin,1,5    | a comma splits the cost of pin
            step,ns/pin,"2,270"             | can be read in two ways
            step;ns/pin;2.270               | can be read in two ways
            step;ns/#/pin;18.200            | f:3:1: '18.200' can be read in two ways; write it as 18200, or as 18.2
            step;ns/pin;1,125               | write it as 1125, or as 1.1250
            step;ns/pin;3 30                | must be a number of nanoseconds
            pin,63/step,ns/fetch,1          | f:1:1: a cost profile begins with a header
            step,ns/pin,"63                 | quotes
            step,ns/format_version,2/new,1  | has format version 2
            """)
    void aMistakeIsNamedWithItsLine(String lines, String message) {
        assertThatThrownBy(() -> CostProfile.parse("f", lines.replace('/', '\n')))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            3\u00A0300     | 3300
            3 300,5     | 3300.5
            3.000.000   | 3000000
            3,300.25    | 3300.25
            3.300,25    | 3300.25
            3'300       | 3300
            3,00E+06    | 3000000
            """)
    void aSpreadsheetsNumberIsReadInAnyEncoding(String number, double nanos, @TempDir Path folder) throws IOException {
        for (String encoding : new String[] {"UTF-8", "windows-1252", "UTF-16"}) {
            Path file = Files.writeString(
                    folder.resolve("f.csv"),
                    "step;ns;notes\r\npin;" + number + ";geschätzt\r\n",
                    Charset.forName(encoding));
            assertThat(CostProfile.load(file.toString()).nanos("pin")).isEqualTo(nanos);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pin", "pin=", "=3", "pinn=3", "pin=3ms", "variant.=1"})
    void aBadOverrideIsRefused(String assignment) {
        assertThatThrownBy(() -> POSTGRES.withOverride(assignment)).isInstanceOf(BadInputException.class);
    }
}
