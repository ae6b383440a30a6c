package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputFilesTest {
    @TempDir
    Path folder;

    /** A run prints progress or results, so one line and nothing else shows that none had begun. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "compare --json BAD",
                "compare --csv BAD",
                "compare --report BAD",
                "run --json BAD",
                "sweep --vary c=2,3 --out BAD",
                "sweep --vary c=2,3 --out GOOD --report BAD",
                "report src/test/resources/formats/1/modelled.json --report BAD",
                "spec SPEC --counters BAD",
                "trace SPEC --report BAD",
                "verify --save BAD",
                "crosscheck --postgres OWN_PORT --out BAD",
                "new-variant BAD",
                "calibrate --out BAD",
                "study lock-in-update --json BAD",
                "study validate --postgres OWN_PORT --json BAD",
                "study printtup --json BAD",
                "study copy-binary --csv BAD",
                "study partition-locks --report BAD",
                "study batch-select --json BAD",
            })
    void aDestinationThatCannotBeWrittenIsRefusedBeforeTheRun(String command) throws IOException {
        Path inTheWay = Files.createFile(folder.resolve("file"));
        try (ServerSocket own = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Map<String, String> meanings = Map.of(
                    "BAD", inTheWay + "/Out",
                    "GOOD", folder + "/good",
                    "SPEC", System.getProperty("tuplock.root") + "/conformance/variant-counts/wait-commit.spec",
                    "OWN_PORT", "postgresql://nobody@127.0.0.1:" + own.getLocalPort());

            tuplock(Arrays.stream(command.split(" ", -1))
                            .map(word -> meanings.getOrDefault(word, word))
                            .toArray(String[]::new))
                    .isRefusedWith("cannot ", inTheWay + "/Out");
        }
    }
}
