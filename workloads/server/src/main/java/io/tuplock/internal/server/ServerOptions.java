package io.tuplock.internal.server;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.runtime.LogDevice;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * How a server is set up.
 *
 * @param port 0 for any that is free
 * @param vacuumEvery the pause between autovacuum's rounds; zero turns it off
 * @param flushLatency how long a flush of the log takes
 * @param variant a fresh instance
 * @param log hears, from any thread, of faults in the server itself
 */
public record ServerOptions(
        int port,
        int maxConnections,
        Duration vacuumEvery,
        Duration flushLatency,
        Variant variant,
        Engine.Options engine,
        boolean serializableAsRepeatableRead,
        Consumer<String> log) {
    public static final int DEFAULT_CONNECTIONS = 1000;

    /** For a server that lives inside another program, and does nothing unasked. */
    public static ServerOptions embedded(Consumer<String> log) {
        return new ServerOptions(
                0,
                DEFAULT_CONNECTIONS,
                Duration.ZERO,
                LogDevice.DEFAULT_LATENCY,
                Variants.create("master"),
                Engine.Options.DEFAULT,
                false,
                log);
    }
}
