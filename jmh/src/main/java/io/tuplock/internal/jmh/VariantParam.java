package io.tuplock.internal.jmh;

import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The variant under test. {@code -p variant=master,MyIdea.java} chooses others. */
@State(Scope.Benchmark)
public class VariantParam {
    @Param({"master", "no-refetch", "lock-in-update", "combined", "eager-slot"})
    public String variant = "master";

    Variant create() {
        return Variants.create(variant);
    }
}
