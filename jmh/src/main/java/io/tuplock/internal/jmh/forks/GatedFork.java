package io.tuplock.internal.jmh.forks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tuplock.internal.jmh.Work;
import io.tuplock.internal.threads.Daemons;
import io.tuplock.internal.workload.CheckFailedException;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.profile.CompilerProfiler;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.VerboseMode;

/** One of JMH's forks, which warms up by itself, and then makes each measured iteration when it is told to. */
final class GatedFork implements AutoCloseable {
    static {
        // JMH's lock keeps two of its runs from sharing the machine. Here the gates do that.
        System.setProperty("jmh.ignoreLock", "true");
    }

    private final String name;
    private final Path socket;
    private final ServerSocketChannel listener;
    private final FutureTask<RunResult> jmh;
    private @Nullable SocketChannel gate;

    GatedFork(String name, ChainedOptionsBuilder options) {
        this.name = name;
        try {
            socket = Files.createTempDirectory("tuplock").resolve("gate");
            listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(socket));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Options all = options.addProfiler(Gate.class, socket.toString())
                .addProfiler(Work.class)
                .addProfiler(GCProfiler.class)
                .addProfiler(CompilerProfiler.class)
                .build();
        // What a fork prints must not get into the report, which may be JSON.
        PrintStream log = new PrintStream(CloseShieldOutputStream.wrap(System.err), true, UTF_8);
        Runner runner = new Runner(all, OutputFormatFactory.createFormatInstance(log, VerboseMode.SILENT));
        jmh = new FutureTask<>(() -> {
            // A fork that fails in its warm-up never connects.
            try (listener) {
                return runner.runSingle();
            }
        });
        Daemons.thread("fork of " + name, jmh).start();
    }

    /** Waits for the end of the warm-up. */
    void awaitReady() throws InterruptedException {
        try {
            gate = listener.accept();
            gate.read(ByteBuffer.allocate(1));
        } catch (IOException e) {
            throw endedEarly(e);
        }
    }

    /** Has it make one iteration. After the last, or a failure, the fork's end closes the gate. */
    void takeTurn() throws InterruptedException {
        try {
            SocketChannel open = Objects.requireNonNull(gate);
            open.write(ByteBuffer.allocate(1));
            open.read(ByteBuffer.allocate(1));
        } catch (IOException e) {
            throw endedEarly(e);
        }
    }

    RunResult result() throws InterruptedException {
        try {
            return jmh.get();
        } catch (ExecutionException e) {
            // Ctrl-C ends the fork too.
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            throw new CheckFailedException(name + " failed: " + innermost(e), e);
        }
    }

    /** JMH knows better than the socket what went wrong. */
    private RuntimeException endedEarly(IOException cause) throws InterruptedException {
        result();
        return new CheckFailedException("the fork of " + name + " ended before its turn", cause);
    }

    /** JMH keeps what a benchmark threw as suppressed. */
    private static Throwable innermost(Throwable failure) {
        Throwable inner = failure.getSuppressed().length > 0 ? failure.getSuppressed()[0] : failure.getCause();
        return inner == null ? failure : innermost(inner);
    }

    /** A fork that has not ended does so at its next turn. */
    @Override
    public void close() {
        try (listener;
                SocketChannel unused = gate) {
            Files.deleteIfExists(socket);
            Files.deleteIfExists(socket.getParent());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
