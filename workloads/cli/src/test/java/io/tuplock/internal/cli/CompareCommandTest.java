package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.ResultsJson;
import io.tuplock.model.Counter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareCommandTest {
    private static final String SMALL = "compare --workload high-contention --rows 2 -c 3 -t 10 --warmup 0 ";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            compare --variants master,nope         | unknown variant 'nope'
            compare --baseline nope                | no-refetch
            compare --workload nope                | choose from high-contention, low-contention
            compare --engine abacus                | choose from sim, threads
            compare -c 0                           | -c (clients) must be from 1 to
            compare -c many                        | 'many' is not a whole number
            compare -T -1                          | -T: '-1' is not a duration
            compare -T 0                           | -T must be more than 0
            compare -T 1 -t 1                      | not both
            compare --hold 50                      | --hold needs a unit
            compare --rows 9000000 --max-memory 64 | will not fit in memory
            compare --max-memory 999TB             | --max-memory must be from
            compare --first-xid 2                  | --first-xid must be from 3
            compare --cores 0                      | --cores must be from 1
            compare -j 0                           | it needs --engine threads
            compare --engine threads --cores 8     | need --engine sim
            compare --cost nope=1                  | there is no step 'nope'
            compare --what-if pin                  | is not NAME=NS
            compare --sensitivity nope             | there is no step 'nope'
            compare --precision 0                  | more than 0
            compare --mix upsert                   | unknown operation 'upsert'
            compare --mix update=0                 | no operation a weight
            compare --distribution hot:100:90      | needs more --rows
            compare --isolation serializable       | choose from read-committed, repeatable-read
            compare --rollback-rate 101            | not a percentage
            compare --json /no/such/folder/r.json  | there is no folder
            compare --json - --csv -               | two outputs
            run --workload high-contention,low-contention | one workload
            study lock-in-update --cores 0         | --cores must be from 1
            """)
    void badInputGetsOneLineBeforeAnyRun(String command, String words) {
        run(command).isRefusedWith(words);
    }

    @Test
    void theVerdictComesLastOnATerminalAndFirstInAReply() {
        assertThat(run(SMALL + "--variant combined --hold 50us").output())
                .startsWith("high-contention, modelled on 32 cores")
                .containsSubsequence(
                        "10 runs of each", "baseline", "heap_lock_tuple calls", "xid wait", "Verdict", "- combined ")
                .contains("add --engine threads");
        assertThat(run(SMALL + "--variant combined --markdown").output())
                .startsWith("## Verdict")
                .contains("| arm ", "    tuplock compare --variants combined");
    }

    @Test
    void theSavedCommandGivesTheSameResultsAgain(@TempDir Path folder) {
        Path file = folder.resolve("r.json");
        run(SMALL
                        + "--variants combined,master --baseline master --index --cost pin=10,fetch=3 --seed -4 --sensitivity pin --json "
                        + file)
                .output();
        Results saved = ResultsJson.read(file);

        assertThat(json(String.join(" ", saved.command()))).isEqualTo(saved);
        assertThat(saved.results()).extracting(Result::baseline).containsExactly(false, true);
        assertThat(saved.results().get(0).transactions()).isEqualTo(10 * 3 * 10);
        assertThat(saved.experiments())
                .extracting(experiment -> experiment.nanos())
                .containsExactly(5.0, 20.0);
    }

    @Test
    void theCountsPerConflictShowWhatAVariantSaves() {
        Results results = json(SMALL + "--variant combined --hold 200us -c 2 --rounds 1");

        assertThat(results.results())
                .extracting(result -> result.perConflict(Counter.HEAP_LOCK_TUPLE))
                .containsExactly(2.0, 1.0);
        assertThat(results.results())
                .extracting(result -> result.perConflict(Counter.FETCH_ROW_VERSION))
                .containsExactly(2.0, 1.0);
    }

    @Test
    void thePublishedFindingStandsOnlyBesideThePublishedSetUp() {
        String tiny = "compare --workload high-contention --variant combined -c 50 -t 1 --warmup 0 --rounds 1";

        assertThat(run(tiny).output()).contains("+5% to +7%", "an interval needs 6 runs");
        assertThat(run(tiny + " --rows 99").output()).doesNotContain("published");
    }

    @Test
    void aWhatIfAndASensitivityRunAreSummedUp() {
        assertThat(run(SMALL + "--variant combined -c 1 -t 300 --what-if server_round_trip=0 --sensitivity fetch")
                        .output())
                .containsPattern("server_round_trip took 0 ns +master .* faster")
                .contains("combined: 'same' survives in 2 of 2 cases.", "None of the updates met a conflict");
    }

    @Test
    void chanceAloneDoesNotOverturnAVerdict() {
        // At one client the variants do the same work. Whatever differs between these cases is noise.
        String equals = "compare --workload high-contention --variant combined -c 1 -t 100 --warmup 0 --tolerance 0.5";

        assertThat(run(equals + " --sensitivity heavyweight_lock,snapshot,context_switch,time_slice")
                        .output())
                .contains("combined: 'same' ")
                .doesNotContain("does not survive");
    }

    @Test
    void aRunOnThreadsHasClientThreadsAndSaysWhenItDefaultsToABlock() {
        String small = "run --variant combined -c 4 -t 50 --warmup 0 ";
        String usual = run(small + "-j 2").output();

        assertThat(usual)
                .contains("measured on threads", "4 clients on 2 client threads", "checks passed")
                .doesNotContain("--hold");
        assertThat(usual.contains("so few cores"))
                .isEqualTo(Runtime.getRuntime().availableProcessors() < 32);
        assertThat(run(small + "--transaction-block=false").output())
                .contains("one UPDATE in autocommit")
                .doesNotContain("departure");
        assertThat(run(small + "-j 0").output()).contains("one UPDATE in autocommit", "no round trips");
    }

    @Test
    void theStudySetsEachCoreCountBesideThePublication() {
        assertThat(run("study lock-in-update --workload high-contention --cores 2 -t 1 --warmup 0")
                        .output())
                .containsSubsequence(
                        "master tps", "\n2 ", "published", "+5% to +7%", "They found", "Does 0001 add anything");
    }

    private static Results json(String command) {
        return ResultsJson.parse("output", run(command + " --json -").output());
    }

    private static Invocation run(String command) {
        return tuplock(command.split(" "));
    }
}
