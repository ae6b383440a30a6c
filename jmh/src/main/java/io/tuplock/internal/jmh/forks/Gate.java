package io.tuplock.internal.jmh.forks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.runner.IterationType;

/**
 * The fork's side of a {@link GatedFork}: a JMH profiler that holds each measured iteration back until it is this fork's
 * turn. The fork sends a byte when it is ready, and gets one when it may go.
 */
public final class Gate implements InternalProfiler {
    private final String socket;
    private @Nullable SocketChannel parent;

    public Gate(String socket) {
        this.socket = socket;
    }

    @Override
    public String getDescription() {
        return "Takes turns with other forks";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        if (iteration.getType() != IterationType.MEASUREMENT) {
            return;
        }
        try {
            if (parent == null) {
                parent = SocketChannel.open(UnixDomainSocketAddress.of(socket));
            }
            parent.write(ByteBuffer.allocate(1));
            if (parent.read(ByteBuffer.allocate(1)) < 0) {
                throw new IOException("the comparison has ended");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        return List.of();
    }
}
