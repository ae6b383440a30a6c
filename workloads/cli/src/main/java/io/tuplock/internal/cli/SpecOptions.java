package io.tuplock.internal.cli;

import io.tuplock.internal.tester.TuplockServer;
import io.tuplock.variant.Variants;
import picocli.CommandLine.Option;

/** What the commands that run a spec have in common. */
final class SpecOptions {
    @Option(
            names = "--serializable-as-repeatable-read",
            description = "Run SERIALIZABLE as REPEATABLE READ, for specs that only name that level.")
    private boolean serializableAsRepeatableRead;

    /** Refuses now a variant that cannot be had. */
    TuplockServer.Options under(String variant) {
        return new TuplockServer.Options(Variants.factory(variant), serializableAsRepeatableRead);
    }
}
