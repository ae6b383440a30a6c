package io.tuplock.internal.measure;

import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;

/** The one place where a benchmark turns what the user typed into a variant, here and in a forked JVM. */
public final class VariantChoice {
    private VariantChoice() {}

    /** A fresh instance, for one engine. */
    public static Variant create(String typed) {
        return Variants.create(typed);
    }

    /** The name in results. It refuses a variant that cannot be had. */
    public static String nameOf(String typed) {
        return create(typed).name();
    }
}
