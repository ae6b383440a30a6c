package io.tuplock.internal.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static io.tuplock.internal.cli.Invocation.tuplock;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Output is the same everywhere. German has a decimal comma, and Turkish a dotless i. */
class LocaleTest {
    private static final Locale USUAL_LOCALE = Locale.getDefault();
    private static final TimeZone USUAL_ZONE = TimeZone.getDefault();
    private static final String SHORT = " --rows 1000 -c 4 -t 20 --warmup 0 --isolation READ-COMMITTED";

    private static final String SPEC = """
            setup { CREATE TABLE ITEMS (ID INT PRIMARY KEY, PRICE FLOAT8, AT TIMESTAMPTZ) }
            SESSION I
            STEP INSERTING { BEGIN ISOLATION LEVEL READ COMMITTED; LOCK ITEMS IN EXCLUSIVE MODE;
              INSERT INTO items VALUES (1, 1234.5, '2024-03-31 02:30') RETURNING *, upper('i'), lower('I'), AT::DATE }
            STEP FINISH { SHOW TIMEZONE; SELECT 'INFINITY'::FLOAT8, 1.5::NUMERIC(4, 2); COMMIT }
            """;

    private static final Pattern ASKS_THE_MACHINE = Pattern.compile("java\\.(?:"
            + "lang\\.String\\.(?:to(?:Lower|Upper)Case\\(\\)|formatted\\(|format\\(java\\.lang\\.String)"
            + "|io\\.Print\\w+\\.(?:printf|format)\\(java\\.lang\\.String"
            + "|text\\.\\w*Format|util\\.(?:Locale|TimeZone)\\.getDefault|time\\.\\w+\\.systemDefault"
            + "|time\\.(?:Local|Zoned|Offset)\\w+\\.now\\(\\)|time\\.format\\.\\w+\\.ofPattern\\([\\w.]+\\))");

    @TempDir
    Path folder;

    @AfterEach
    void comeHome() {
        Locale.setDefault(USUAL_LOCALE);
        TimeZone.setDefault(USUAL_ZONE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "compare --variants master,combined --workload HIGH-CONTENTION --json out/a.json -o out/a.html" + SHORT,
                "run --engine SIM --mix DELETE-INSERT=1 --distribution ZIPFIAN:1.5 --hold 1.5us --csv out/a.csv"
                        + SHORT,
                "run --engine sim -f in/a.sql -M SIMPLE -r -c 2 -t 5 --warmup 0",
                "sweep --variants master --workload high-contention --rounds 1 --vary cost.pin=0.5,2 --out out/s"
                        + SHORT,
                "report src/test/resources/formats/1/measured.json --markdown",
                "spec in/a.spec --counters out/a.csv",
                "trace in/a.spec --report out/a.html",
                "verify --scenario delete-returning",
                "replay src/test/resources/formats/1/actions.schedule --variant master",
                "new-variant out/idle-idea",
                "study lock-in-update --workload high-contention --cores 4 --rounds 1 -t 2 --warmup 0",
                "calibrate --print postgres",
                "help compare",
            })
    void aCommandPrintsAndSavesTheSame(String command) throws IOException {
        Files.createDirectory(folder.resolve("in"));
        Files.writeString(folder.resolve("in/a.spec"), SPEC);
        Files.writeString(
                folder.resolve("in/a.sql"), "\\SET x PI() * 1000\n\\IF :x IS NOT NULL\nSELECT :x;\n\\ENDIF\n");

        String plain = outcome(command, "en-US", "UTC");

        assertThat(outcome(command, "de-DE", "Europe/Berlin")).isEqualTo(plain);
        assertThat(outcome(command, "tr-TR", "Asia/Kathmandu")).isEqualTo(plain);
    }

    /** This covers the commands whose figures are measured, and so differ each time, and those that need a server. */
    @Test
    void noCodeAsksForTheLocaleOrTheZone() {
        noClasses()
                .should()
                .accessTargetWhere(DescribedPredicate.describe(
                        "the machine's locale or time zone",
                        access -> ASKS_THE_MACHINE
                                .matcher(access.getTarget().getFullName())
                                .lookingAt()))
                .check(ArchitectureTest.ALL);
    }

    /** What the command printed and saved. Its files are then removed. */
    private String outcome(String command, String language, String zone) throws IOException {
        Locale.setDefault(Locale.forLanguageTag(language));
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
        Path out = Files.createDirectory(folder.resolve("out"));
        StringBuilder outcome = new StringBuilder(tuplock(Stream.of(command.split(" "))
                        .map(word -> word.matches("(in|out)/.*")
                                ? folder.resolve(word).toString()
                                : word)
                        .toArray(String[]::new))
                .output());
        List<Path> saved;
        try (Stream<Path> files = Files.walk(out)) {
            saved = files.sorted(Comparator.reverseOrder()).toList();
        }
        for (Path file : saved) {
            outcome.append(file).append(Files.isDirectory(file) ? "" : Files.readString(file));
            Files.delete(file);
        }
        return outcome.toString();
    }
}
