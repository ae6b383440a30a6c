package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.ResultsJson;
import io.tuplock.internal.text.Figures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static final String SMALL = " -t 3 --warmup 0 --rounds 10 ";

    @TempDir
    static Path saved;

    private static String comparedAsMarkdown;

    @TempDir
    Path folder;

    @BeforeAll
    static void compare() {
        comparedAsMarkdown =
                run("compare --workload high-contention --rows 1 --hold 50us -c 3 --variants master,no-refetch,combined"
                                + SMALL
                                + "--what-if pin=0 --markdown --json " + saved + "/r.json --report " + saved
                                + "/r.html")
                        .output();
    }

    @Test
    void savedResultsReadAsTheyDidWhenTheyWereMade() {
        assertThat(run("report " + saved + "/r.json --markdown -o " + folder + "/r.html")
                        .output())
                .isEqualTo(comparedAsMarkdown);
        assertThat(folder.resolve("r.html")).hasSameTextualContentAs(saved.resolve("r.html"));
    }

    @Test
    void thePageGivesTheVerdictFirstAndTheCommandLastAndLoadsNothing() throws IOException {
        Results results = ResultsJson.read(saved.resolve("r.json"));
        String page = Files.readString(saved.resolve("r.html"));
        assertThat(page.replace('−', '-'))
                .containsSubsequence(
                        "no-refetch and combined against master",
                        "modelled on 32 cores",
                        Figures.interval(results.results().get(2).change()),
                        "<svg",
                        "Latency",
                        "What a conflict costs",
                        "Where the time goes",
                        "Under other costs",
                        "tuplock compare --variants master,no-refetch,combined")
                .doesNotContain("<script", "src=", "NaN", "undefined", "{{");
    }

    @Test
    void anyPairCanBeComparedLater() {
        Results again = ResultsJson.parse(
                "",
                run("report " + saved + "/r.json --baseline combined --json -").output());
        Result master = again.results().get(0);
        Result combined = again.results().get(2);
        assertThat(combined.baseline()).isTrue();
        assertThat(combined.change()).isNull();
        assertThat(master.change().percent()).isEqualTo(100 * (master.tps() / combined.tps() - 1));
        run("report " + saved + "/r.json --baseline nosuch").isRefusedWith("has only master, no-refetch, combined");
    }

    @Test
    void separateComparisonsMergeByTheirSettings() {
        String compare = "compare --workload high-contention --rows 1 --hold 50us" + SMALL + "--json " + folder;
        run(compare + "/a.json -c 3 --variants master,eager-slot").output();
        run(compare + "/b.json -c 2 --variants master,combined").output();
        String text = run("report " + saved + "/r.json " + folder).output().replace("\n  ", " ");
        assertThat(text)
                .contains("at clients=3:", "- eager-slot", "Of 2 points")
                .doesNotContain("master #2");
    }

    @Test
    void moreRoundsOfOneComparisonReplaceTheFewer() {
        String compare = "compare --workload high-contention -c 3 --variant combined -t 3 --warmup 0 --json " + folder;
        run(compare + "/a.json --rounds 10").output();
        run(compare + "/b.json --rounds 11").output();

        assertThat(ResultsJson.parse("", run("report " + folder + " --json -").output())
                        .results())
                .isEqualTo(ResultsJson.read(folder.resolve("b.json")).results());
    }

    @Test
    void aUsersWordsStayText() throws Exception {
        Path script = Files.writeString(folder.resolve("<script>alert(1)&.sql"), "SELECT 1");
        run("sweep -f " + script + " -c 1 --variant combined --vary D.x=<b>,\"y\" --vary cores=1,2" + SMALL + "--out "
                        + folder + "/out --report " + folder + "/r.html")
                .output();
        assertThat(Files.readString(folder.resolve("r.html")))
                .contains("&lt;script&gt;alert(1)&amp;", "class=\"heat\"", "Against cores")
                .doesNotContain("<script", "<b>");

        run("report " + folder + "/out -o " + folder + "/r.svg").output();
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(folder.resolve("r.svg").toFile())
                        .getDocumentElement()
                        .getTextContent())
                .contains("<script>alert(1)&, modelled", "<b>");
    }

    @Test
    void aUsersWordsStayTextInATrace() throws IOException {
        Path spec = Files.writeString(
                folder.resolve("s.spec"),
                "session \"<b id=1>\" step \"<hr>\" { SELECT '<script>%s' } permutation \"<hr>\"");
        run("trace " + spec + " --report " + folder + "/t.html").output();

        assertThat(Files.readString(folder.resolve("t.html")))
                .contains("&lt;script&gt;%s", "class=\"lane active c0\"")
                .doesNotContain("<script", "<hr", "<b id");
    }

    @Test
    void aSingleRunOnThreadsHasAPageToo() throws IOException {
        run("run -c 2 -t 5 --warmup 0 --report " + folder + "/r.html").output();
        assertThat(Files.readString(folder.resolve("r.html")))
                .contains("measured on threads", "Measured on ")
                .doesNotContain("modelled", "NaN");
    }

    @Test
    void refusesWhatItCannotRead() throws IOException {
        run("report " + folder).isRefusedWith("holds neither a sweep nor");
        run("report " + folder + "/none.json").isRefusedWith("no such file");
        run("report " + saved + "/r.json -o " + saved + "/r.json").isRefusedWith("would overwrite");
        Files.writeString(folder.resolve("sweep.json"), "{\"formatVersion\": 3}");
        run("report " + folder).isRefusedWith("has format version 3");
    }

    private static Invocation run(String line) {
        return tuplock(Stream.of(line.split(" +")).toArray(String[]::new));
    }
}
