package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.results.CostCase;
import io.tuplock.internal.results.ResultsJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepTest {
    private static final String SMALL = "--variants master,combined -t 4 --warmup 0 --rounds 2 ";
    private static final String GRID = SMALL + "--workload high-contention --vary cores=4,1 --vary c=2,3 --rows 2";

    @TempDir
    static Path whole;

    @TempDir
    Path folder;

    @BeforeAll
    static void sweepOnceWithoutStopping() {
        assertThat(sweep(GRID, whole).output()).contains("modelled, at cores=4 clients=3:");
    }

    @Test
    void resumesWithOnlyTheMissingPointsAndEndsTheSame() throws IOException {
        for (String name : new String[] {"sweep.json", "point-00002.json"}) {
            Files.setLastModifiedTime(Files.copy(whole.resolve(name), folder.resolve(name)), FileTime.fromMillis(0));
        }
        Files.writeString(folder.resolve(".half-written.tmp"), "{\"formatVer");

        assertThat(sweep(GRID, folder).err()).contains("Resuming: 1 of 4 points");

        assertThat(files(folder)).isEqualTo(files(whole)).hasSize(5);
        assertThat(Files.getLastModifiedTime(folder.resolve("point-00002.json")).toMillis())
                .isZero();
    }

    @Test
    void eachPointKeepsItsOwnExperimentsThroughAMergeAndAnother() {
        Path merged = folder.resolve("merged.json");
        sweep(
                        SMALL
                                + "--workload high-contention -c 3 --vary rows=1,50 --what-if pin=0 --sensitivity pin --rounds 6",
                        folder)
                .output();
        List<CostCase> saved = Stream.of("point-00001.json", "point-00002.json")
                .flatMap(point -> ResultsJson.read(folder.resolve(point)).experiments().stream())
                .toList();

        Invocation.tuplock("report", folder.toString(), "--json", merged.toString())
                .output();
        String again =
                Invocation.tuplock("report", merged.toString(), "--json", "-").output();

        assertThat(saved)
                .map(each -> each.settings().get("rows"))
                .containsExactly("1", "1", "1", "1", "50", "50", "50", "50");
        assertThat(ResultsJson.read(merged).experiments()).isEqualTo(saved);
        assertThat(ResultsJson.parse("", again).experiments()).isEqualTo(saved);
    }

    @Test
    void aPrecisionThatTheRoundsCutShortIsSaidToBeMissed() {
        String small = "--variant combined --workload high-contention -t 4 --warmup 0 --rounds 10 --precision ";
        UnaryOperator<String> compare = aim -> Invocation.tuplock(("compare -c 3 " + small + aim).split(" ", -1))
                .output()
                .replaceAll("\\s+", " ");

        assertThat(compare.apply("0.01")).contains("The precision of 0.01% was not reached in 10 runs");
        assertThat(compare.apply("90")).doesNotContain("not reached");
        assertThat(sweep(small + "0.01 --vary c=2,3", folder).output()).contains("not reached at 2 of 2 points");
    }

    @Test
    void shardsMergeToTheWholeAndAMissingOneIsNamed() {
        sweep(GRID + " --shard 2/2", folder.resolve("b")).output();
        Invocation part = tuplock("report", folder.resolve("b").toString(), "--markdown");
        assertThat(part.err())
                .contains(
                        "2 of the sweep's 4 points are missing, from shard 1/2: cores=4 clients=2, cores=1 clients=3.");
        assertThat(part.output()).contains("points are missing");

        sweep(GRID + " --shard 1/2", folder.resolve("a")).output();
        assertThat(tuplock("report", folder.toString(), "--json", "-").output())
                .isEqualTo(tuplock("report", whole.toString(), "--json", "-").output());
    }

    @Test
    void theCommandInAReportMakesTheSameSweep() throws IOException {
        String text = tuplock("report", whole.toString(), "--markdown").output().strip();
        String again = text.substring(text.lastIndexOf("tuplock sweep ") + "tuplock sweep ".length());
        sweep(again, folder).output();
        assertThat(files(folder)).isEqualTo(files(whole));
    }

    @Test
    void csvHasAColumnForEachSettingThatVaries() {
        sweep(SMALL + "--workload high-contention -c 2 --vary cost.pin=0,9000", folder)
                .output();
        assertThat(tuplock("report", folder.toString(), "--csv", "-").output())
                .hasLineCount(5)
                .contains(",cost.pin", ",9000");
    }

    @Test
    void aFolderOfAnotherSweepIsLeftAlone() throws IOException {
        Map<String, String> before = files(whole);
        sweep(GRID + " --seed 2", whole).isRefusedWith("holds another sweep", "--vary cores=4,1");
        tuplock(
                        "report",
                        whole.toString(),
                        "--json",
                        whole.resolve("point-00001.json").toString())
                .isRefusedWith("would overwrite");
        assertThat(files(whole)).isEqualTo(before);
    }

    @Test
    void anEditedScriptIsNotTakenForTheOldOne() throws IOException {
        Path script = Files.writeString(folder.resolve("s.sql"), "SELECT :n;\n");
        String arguments = SMALL + "-c 1 --vary D.n=1 -f " + script + "@2";
        sweep(arguments, folder.resolve("out")).output();
        Files.writeString(script, "SELECT :n;\r\n");
        sweep(arguments, folder.resolve("out")).output();
        Files.writeString(script, "SELECT :n + 1;\n");
        sweep(arguments, folder.resolve("out")).isRefusedWith("was begun before", "s.sql changed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --vary cores                     | as in cores=2,8,32
            --vary kores=1,2                 | choose from
            --vary cores=1,,2                | a value is empty
            --vary cores=1,1                 | 1 is there twice
            --vary cores=1,many              | at cores=many: --cores: 'many' is not a whole number
            --vary clients=1,0               | at clients=0: -c (clients) must be from 1
            --vary c=1 --vary clients=2      | names clients twice
            --vary cores=1,2 --cores 4       | both given and varied
            --vary cores=1 --shard 0/2       | I from 1 to N
            --vary cores=1 --shard 1/2 --csv - | use tuplock report
            """)
    void refusesBadInputBeforeMakingAnything(String arguments, String message) {
        sweep(arguments, folder.resolve("out")).isRefusedWith(message);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void refusesAGridPastTheLimit() {
        String ten = "=1,2,3,4,5,6,7,8,9,10";
        sweep(
                        "--vary c" + ten + " --vary j" + ten + " --vary rows" + ten + " --vary seed" + ten
                                + " --vary t=1,2",
                        folder)
                .isRefusedWith("limit of 2000 points");
    }

    private static Invocation sweep(String arguments, Path out) {
        return tuplock(
                Stream.of(Stream.of("sweep"), Stream.of(arguments.split(" ")), Stream.of("--out", out.toString()))
                        .flatMap(words -> words)
                        .toArray(String[]::new));
    }

    private static Map<String, String> files(Path folder) throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> listing = Files.list(folder)) {
            for (Path file :
                    listing.filter(each -> each.toString().endsWith(".json")).toList()) {
                files.put(file.getFileName().toString(), Files.readString(file));
            }
        }
        return files;
    }
}
