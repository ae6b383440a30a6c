package io.tuplock.internal.jmh.commands;

import io.tuplock.internal.compare.Arm;
import io.tuplock.internal.compare.Trial;
import io.tuplock.internal.jmh.CopyEncoder;
import io.tuplock.internal.jmh.forks.BenchmarkArm;
import io.tuplock.internal.jmh.forks.BenchmarkCase;
import io.tuplock.internal.jmh.forks.Timing;
import io.tuplock.internal.serverstudy.CopyBinary;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
        name = "copy-binary",
        description = "Time the encoders of study copy-binary alone, with inlining allowed and forbidden.",
        footer = {"", "Cases: inlining-allowed, inlining-forbidden."})
final class EncodersCompared extends ForksCommand {
    private static final int SECONDS_FOR_EACH = 120;

    @Override
    List<BenchmarkCase> cases() {
        return List.of(
                encoding("inlining-allowed", "inliningAllowed", "The JIT compiler inlines what it likes."),
                encoding(
                        "inlining-forbidden",
                        "inliningForbidden",
                        "The appends and the send function stay calls, as in C."));
    }

    private static BenchmarkCase encoding(String name, String method, String inlining) {
        String description = "An operation encodes a row of 100 float8 columns for binary COPY. " + inlining;
        return new BenchmarkCase(name, CopyEncoder.class.getName() + "." + method, Map.of(), 1, description, 0);
    }

    @Override
    Trial trial(BenchmarkCase benchmark) {
        Timing timing = timing(Duration.ofMillis(400), Duration.ofMillis(10));
        List<Arm> arms = CopyBinary.WRITERS.stream()
                .<Arm>map(writer -> new BenchmarkArm(
                        CopyBinary.nameOf(writer),
                        CopyBinary.nameOf(writer),
                        benchmark,
                        "writer",
                        writer.name(),
                        timing))
                .toList();
        return new Trial(benchmark.name(), arms, 0, effort(SECONDS_FOR_EACH), Trial.Tables.SHARED);
    }

    @Override
    List<String> words() {
        return List.of("copy-binary");
    }
}
