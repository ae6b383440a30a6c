package io.tuplock.internal.measure;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes a fresh instance of one variant for each engine, here and in a forked JVM. */
public final class VariantChoice implements Serializable {
    private static final long serialVersionUID = 1;

    /** What {@link Variants#factory} takes, or else the name of the variant's class. */
    private final String source;

    private final boolean isClass;
    private final Map<String, String> parameters;
    private transient @Nullable Supplier<Variant> factory;

    private VariantChoice(String source, boolean isClass, Map<String, String> parameters, Supplier<Variant> factory) {
        this.source = source;
        this.isClass = isClass;
        this.parameters = parameters;
        this.factory = factory;
    }

    /** It refuses a variant that cannot be had. */
    public static VariantChoice typed(String text) {
        return new VariantChoice(text, false, Map.of(), Variants.factory(text));
    }

    /** A forked JVM cannot be given the factory, and calls the constructor of its instances' class. */
    public static VariantChoice of(Supplier<Variant> factory) {
        Variant sample = factory.get();
        return new VariantChoice(sample.getClass().getName(), true, Map.of(), factory);
    }

    /** With those of these parameters that the variant has. */
    public VariantChoice withAnyOf(Map<String, String> values) {
        Map<String, String> all = new LinkedHashMap<>(parameters);
        values.forEach((name, value) -> {
            if (hasParameter(name)) {
                all.put(name, value);
            }
        });
        return new VariantChoice(source, isClass, all, Variants.withParameters(factory(), all));
    }

    public boolean hasParameter(String name) {
        return Variants.parameters(create()).keySet().stream().anyMatch(name::equalsIgnoreCase);
    }

    public Variant create() {
        return factory().get();
    }

    /** As in results, with its parameters. */
    public String name() {
        return create().name();
    }

    private Supplier<Variant> factory() {
        if (factory == null) {
            factory = Variants.withParameters(isClass ? this::construct : Variants.factory(source), parameters);
        }
        return factory;
    }

    private Variant construct() {
        try {
            var constructor = Class.forName(source).asSubclass(Variant.class).getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw new BadInputException(
                    "each run on threads has a JVM of its own, so " + source + " needs a constructor without arguments",
                    e);
        }
    }
}
