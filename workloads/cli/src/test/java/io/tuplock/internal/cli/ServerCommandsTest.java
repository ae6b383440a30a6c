package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.ResultsJson;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerCommandsTest {
    @Test
    void serveRefusesWhatItCannotDo() throws IOException {
        tuplock("serve", "--port", "70000").isRefusedWith("--port");
        tuplock("serve", "--port", "0", "--variant", "nonsense").isRefusedWith("nonsense");
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            tuplock("serve", "--port", "" + taken.getLocalPort()).isRefusedWith("port " + taken.getLocalPort());
        }
    }

    @Test
    void studyAloneListsTheStudies() {
        assertThat(tuplock("study").output()).contains("printtup", "copy-binary", "partition-locks", "batch-select");
    }

    @Test
    void printtupPrintsEachTypeBesideItsPublishedRatio() {
        assertThat(tuplock("study", "printtup", "-T", "1ms", "--rounds", "1").output())
                .contains("int2 binary", "1.287", "timestamptz text", "1.107", "Of 22 comparisons");
    }

    @Test
    void copyBinaryGivesIntervalsFromFourRounds() {
        assertThat(tuplock("study", "copy-binary", "-T", "1ms", "--rounds", "4").output())
                .containsPattern("inlined .* to .* 1.262 +72,691")
                .containsPattern("the encoder alone +bytewise")
                .containsIgnoringWhitespaces("Of 2 comparisons", "the published saving was 20.8%");
    }

    @Test
    void partitionLocksCountsTheLocksOfEachStrategy() {
        assertThat(tuplock("study", "partition-locks", "-T", "1ms", "--rounds", "1")
                        .output())
                .containsPattern("2,048 partitions +lock-all +2,049 .*\n +prune-first +2 .*\n +custom +2 ");
    }

    @Test
    void batchSelectCountsSelectsAndNotCalls(@TempDir Path folder) {
        Path json = folder.resolve("batch.json");
        tuplock("study", "batch-select", "--batch-size", "37", "-T", "1ms", "--rounds", "1", "--json", json.toString())
                .output();
        assertThat(ResultsJson.read(json).results())
                .filteredOn(result -> result.variant().equals("batch"))
                .hasSize(3)
                .allMatch((Result result) ->
                        result.transactions() == 37 * result.counters().get("commits"));
        tuplock("study", "batch-select", "--batch-size", "0").isRefusedWith("--batch-size");
    }
}
