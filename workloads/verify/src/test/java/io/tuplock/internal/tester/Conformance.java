package io.tuplock.internal.tester;

import io.tuplock.variant.Variants;
import java.nio.file.Path;

/** The recorded specs at the root of the repository. */
public final class Conformance {
    public static final Path ROOT = Path.of(System.getProperty("tuplock.root"), "conformance");

    private Conformance() {}

    public static TuplockServer.Options under(String variant) {
        return new TuplockServer.Options(() -> Variants.create(variant), false);
    }
}
