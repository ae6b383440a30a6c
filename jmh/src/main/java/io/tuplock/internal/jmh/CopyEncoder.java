package io.tuplock.internal.jmh;

import io.tuplock.internal.measure.WarmUp;
import io.tuplock.internal.serverstudy.RowEncoder;
import io.tuplock.internal.wire.FieldWriter;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The encoding of one row of binary COPY, with no table, socket or client. */
@Warmup(iterations = 4, time = 50, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 20, time = 20, timeUnit = TimeUnit.MILLISECONDS)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH runs the set-up methods first.
public class CopyEncoder {
    private static final String QUIET = "-XX:CompileCommand=quiet";
    private static final String DONT_INLINE = "-XX:CompileCommand=dontinline,io.tuplock.internal.sql.type.";

    @Param({"BYTEWISE", "ONE_STEP", "INLINED"})
    public FieldWriter writer;

    private RowEncoder encoder;

    @Setup
    public void load() throws Exception {
        encoder = new RowEncoder(writer);
        WarmUp.run(List.of(this::encode));
    }

    @Benchmark
    @Fork(5)
    public void inliningAllowed() {
        encode();
    }

    /** The appends and the type's send function stay calls, as they are in C, where they lie in other files. */
    @Benchmark
    @Fork(
            value = 5,
            jvmArgsAppend = {QUIET, DONT_INLINE + "ByteSink::put*", DONT_INLINE + "SqlType::writeBinary"})
    public void inliningForbidden() {
        encode();
    }

    /** Compiled by itself, so that JMH's loop calls the very code that the warm-up has made. */
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private void encode() {
        encoder.encodeNextRow();
    }

    @TearDown
    public void check() {
        if (!encoder.output().equals(new RowEncoder(FieldWriter.TEMPORARY).output())) {
            throw new IllegalStateException(writer + " does not give the bytes that a copy through a temporary gives");
        }
    }
}
