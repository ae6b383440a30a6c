package io.tuplock.internal.cli;

import com.sun.management.OperatingSystemMXBean;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.measure.Conditions;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How the database is set up, whether for a run or for the server. */
final class DatabaseOptions {
    private static final long LEAST_MEMORY_BYTES = 1 << 20;

    @Option(names = "--vacuum-every", paramLabel = "TIME", description = "0 for never (default: 1min, as autovacuum).")
    private String vacuumEvery = "1min";

    @Option(
            names = "--max-memory",
            paramLabel = "SIZE",
            description = "Memory for tables and logs (default: half of this machine's).")
    private @Nullable String maxMemory;

    @Option(
            names = "--first-xid",
            paramLabel = "XID",
            description = "The first transaction id. They wrap after 4294967295.")
    private long firstXid = Conditions.Limits.DEFAULT.firstXid();

    Duration vacuumEvery() {
        return OptionValues.seconds("--vacuum-every", vacuumEvery);
    }

    long maxMemoryBytes() {
        long installed =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        long bytes = maxMemory == null ? installed / 2 : OptionValues.size("--max-memory", maxMemory);
        if (bytes < LEAST_MEMORY_BYTES || bytes > installed) {
            throw new BadInputException(
                    "--max-memory must be from 1MB to this machine's " + (installed >> 20) + "MB, not " + maxMemory);
        }
        return bytes;
    }

    long firstXid() {
        return OptionValues.inRange("--first-xid", firstXid, Conditions.Limits.DEFAULT.firstXid(), 0xFFFF_FFFFL);
    }
}
