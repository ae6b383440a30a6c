package io.tuplock.internal.cli;

import static io.tuplock.internal.cli.Invocation.tuplock;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.cost.CostProfile;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CostCommandsTest {
    @TempDir
    Path empty;

    @Test
    void aPrintedProfileReadsBack() {
        String text = tuplock("calibrate", "--print", "postgres").output();

        assertThat(text).contains("format_version,1", "page_lock,12,measured");
        assertThat(CostProfile.parse("printed", text).costs())
                .isEqualTo(CostProfile.postgres().costs());
    }

    @Test
    void calibrateRefusesADestinationBeforeItMeasures() {
        tuplock("calibrate", "-o", empty.resolve("missing/native.csv").toString())
                .isRefusedWith("no folder");
        tuplock("calibrate", "--print", "postgres", "-o", "x.csv").isRefusedWith("--print");
        tuplock("calibrate", "--pg-bin", empty.toString()).isRefusedWith("--out");
        tuplock(
                        "calibrate",
                        "--pg-bin",
                        empty.toString(),
                        "-o",
                        empty.resolve("x.csv").toString())
                .isRefusedWith("initdb");
    }

    @Test
    void validateHasNoDefaultConnection() {
        tuplock("study", "validate", "--only=1").isRefusedWith("--postgres");
        validate("").isRefusedWith("connection string");
        validate("mydb").isRefusedWith("connection string");
    }

    @Test
    void validateRefusesMistakesBeforeItConnects() {
        String nowhere = "host=" + empty;

        validate(nowhere).isRefusedWith("cannot run", "pgbench", "--pg-bin");
        validate(nowhere, "--rounds=4").isRefusedWith("--rounds", "from 5");
        validate(nowhere, "--only=1000").isRefusedWith("autocommit, 100, 10, 1");
        validate(nowhere, "--json=" + empty).isRefusedWith("is a folder");
    }

    private Invocation validate(String connection) {
        return validate(connection, "--markdown");
    }

    private Invocation validate(String connection, String option) {
        return tuplock("study", "validate", "--postgres", connection, "--pg-bin", empty.toString(), option);
    }
}
