package io.tuplock.internal.measure;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.plugin.VariantName;
import io.tuplock.variant.ForwardingVariant;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a fresh instance of one variant for each engine, here and in a forked JVM. */
public final class VariantChoice implements Serializable {
    private static final long serialVersionUID = 1;
    private static final String OWN_JVM = "each run on threads has a JVM of its own, so ";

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
        refuseStaticState(bare(sample).getClass());
        return new VariantChoice(
                bare(sample).getClass().getName(),
                true,
                hasValues(sample) ? VariantName.parse(sample.name()).parameters() : Map.of(),
                factory);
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

    /** Refuses a factory whose instances may differ from those that a forked JVM would make. */
    void requireRepeatableInFork() {
        if (!isClass) {
            return;
        }
        Variant given = bare(create());
        Variant remade = construct();
        for (Field field : fieldsOf(given.getClass())) {
            if (!isAlike(field, given, remade)) {
                throw new BadInputException(OWN_JVM + "the factory of " + source + " may not set " + field.getName()
                        + ": make that a parameter");
            }
        }
    }

    /** A factory could set it. Arms that run side by side would then share the value, and a forked JVM would lack it. */
    private static void refuseStaticState(Class<?> variant) {
        for (Field field : fieldsOf(variant)) {
            if (Modifier.isStatic(field.getModifiers())
                    && !Modifier.isFinal(field.getModifiers())
                    && !field.isSynthetic()) {
                throw new BadInputException("all arms would share the static field " + field.getName() + " of "
                        + field.getDeclaringClass().getName() + ": make it final, or a parameter");
            }
        }
    }

    private static List<Field> fieldsOf(Class<?> variant) {
        return Stream.<Class<?>>iterate(variant, type -> type != Object.class, Class::getSuperclass)
                .flatMap(type -> Stream.of(type.getDeclaredFields()))
                .toList();
    }

    /** A variant's own state has no equals, so only plain values are compared, and otherwise their classes. */
    private static boolean isAlike(Field field, Variant given, Variant remade) {
        try {
            field.setAccessible(true);
            Object one = field.get(given);
            Object other = field.get(remade);
            return (one == null || other == null || one instanceof Comparable)
                    ? Objects.equals(one, other)
                    : one.getClass() == other.getClass();
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Whether it is the wrapper that {@link Variants#withParameters} makes. */
    private static boolean hasValues(Variant variant) {
        return variant.getClass().getEnclosingClass() == Variants.class;
    }

    private static Variant bare(Variant variant) {
        return hasValues(variant) ? ((ForwardingVariant) variant).base() : variant;
    }

    private Supplier<Variant> factory() {
        if (factory == null) {
            factory = Variants.withParameters(isClass ? this::construct : Variants.factory(source), parameters);
        }
        return factory;
    }

    private Variant construct() {
        try {
            Class<? extends Variant> type = Class.forName(source).asSubclass(Variant.class);
            if (type.getDeclaredConstructors().length > 1) {
                throw new NoSuchMethodException("which constructor the factory calls is unknown");
            }
            var constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw new BadInputException(
                    OWN_JVM + source
                            + " must be on the class path, and needs a constructor without arguments, and no other",
                    e);
        }
    }
}
