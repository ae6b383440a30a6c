package io.tuplock.variant;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.plugin.Plugins;
import io.tuplock.internal.plugin.VariantName;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds variants: those that come with tuplock, and users' own. Thread-safe. */
public final class Variants {
    private static final List<Supplier<Variant>> PATCH_SET =
            List.of(Master::new, NoRefetch::new, LockInUpdate::new, Combined::new, EagerSlot::new);
    private static final List<Supplier<Variant>> IDEAS = List.of(
            FairQueue::new,
            AdaptiveQueue::new,
            Spin::new,
            WakeAfterRelease::new,
            Cats::new,
            WaitDie::new,
            WoundWait::new,
            NoPrune::new,
            EagerPrune::new,
            EarlyRelease::new,
            SlowRecheck::new,
            SlowPage::new);
    private static final List<Supplier<Variant>> SHIPPED =
            Stream.concat(PATCH_SET.stream(), IDEAS.stream()).toList();
    private static final Pattern JAR = Pattern.compile("(?i)(.*\\.jar)(?:#(.+))?");
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.+-]{0,62}");

    /** A variant with values for its parameters, which stand in place of any that its caller has. */
    private record Configured(Variant base, VariantName shown) implements ForwardingVariant {
        static Variant bare(Variant variant) {
            return variant instanceof Configured configured ? configured.base : variant;
        }

        static Map<String, String> valuesOf(Variant variant) {
            return variant instanceof Configured configured ? configured.shown.parameters() : Map.of();
        }

        @Override
        public String name() {
            return shown.toString();
        }

        @Override
        public Policies policies(Parameters unused) {
            return base.policies(new Parameters(shown.parameters()));
        }
    }

    private Variants() {}

    /** The variants of the published patch set and its ablation, {@code master} first. {@link #builtIn} has them all. */
    public static List<String> names() {
        return PATCH_SET.stream().map(Variants::nameOf).toList();
    }

    /** Every variant that comes with tuplock, beginning with the {@link #names}. */
    public static List<String> builtIn() {
        return SHIPPED.stream().map(Variants::nameOf).toList();
    }

    /** A fresh instance, for one database. See {@link #factory}. */
    public static Variant create(String variant) {
        return factory(variant).get();
    }

    /**
     * Finds a variant, and returns a maker of fresh instances. A file runs with all the rights of this process.
     *
     * @param variant one of {@link #builtIn}; the name of a {@link java.util.ServiceLoader} provider
     *     on the class path; the path of a {@code .java} file, which is compiled once; or the path of a {@code .jar}
     *     with one provider, or followed by {@code #NAME} to choose among several. Any of them may be followed by
     *     parameters, as in {@code :us=50,order=lifo}
     * @throws IllegalArgumentException if it cannot be had; the message says why, and holds any errors of the compiler
     */
    public static Supplier<Variant> factory(String variant) {
        VariantName typed = VariantName.parse(variant);
        return withParameters(find(typed.source()), typed.parameters());
    }

    /**
     * Gives values to a variant's parameters. The instances have them in their names, as in {@code spin:us=50}.
     *
     * @throws IllegalArgumentException if it has no such parameter, or a value does not suit
     */
    public static Supplier<Variant> withParameters(Supplier<Variant> factory, Map<String, String> values) {
        if (values.isEmpty()) {
            return factory;
        }
        Variant sample = factory.get();
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.putAll(Configured.valuesOf(sample));
        all.putAll(values);
        Variant bare = Configured.bare(sample);
        VariantName shown = new VariantName(bare.name(), read(bare, all).givenValues());
        return () -> new Configured(Configured.bare(factory.get()), shown);
    }

    /** Every parameter that a variant has, with its value: the one that it was given, or else the default. */
    public static Map<String, String> parameters(Variant variant) {
        return read(Configured.bare(variant), Configured.valuesOf(variant)).values();
    }

    /** Lets a variant read its parameters, so that any mistake shows before a run begins. */
    private static Parameters read(Variant variant, Map<String, String> values) {
        Parameters given = new Parameters(values);
        try {
            Objects.requireNonNull(variant.policies(given), "policies() returned null");
            given.requireAllRead();
        } catch (BadInputException e) {
            throw new BadInputException(variant.name() + ": " + e.getMessage(), e);
        } catch (RuntimeException e) {
            throw new BadInputException(variant.name() + ": choosing its policies threw " + e, e);
        }
        return given;
    }

    private static Supplier<Variant> find(String typed) {
        Matcher jar = JAR.matcher(typed);
        if (typed.toLowerCase(Locale.ROOT).endsWith(".java")) {
            return checked(typed, Plugins.compile(Path.of(typed), Variant.class));
        } else if (jar.matches()) {
            return checked(typed, choose(jar.group(1), jar.group(2) == null ? "" : jar.group(2)));
        }
        return find(SHIPPED, typed).orElseGet(() -> onClassPath(typed));
    }

    private static Supplier<Variant> onClassPath(String name) {
        List<Supplier<Variant>> provided = Plugins.onClassPath(Variant.class);
        return find(provided, name)
                .map(factory -> checked("the class path", factory))
                .orElseThrow(() -> new BadInputException("unknown variant '" + name + "': choose from "
                        + list(Stream.concat(SHIPPED.stream(), provided.stream()))
                        + ", or give a .java or .jar file"));
    }

    private static Supplier<Variant> choose(String jar, String name) {
        List<Supplier<Variant>> provided = Plugins.inJar(Path.of(jar), Variant.class);
        if (provided.size() == 1 && name.isEmpty()) {
            return provided.get(0);
        }
        return find(provided, name)
                .orElseThrow(() -> new BadInputException(
                        jar + ": write " + jar + "#NAME, where NAME is one of " + list(provided.stream())));
    }

    /** Results know a variant by its name alone, so a user's must not pass for one of ours. */
    private static Supplier<Variant> checked(String file, Supplier<Variant> factory) {
        String name = nameOf(factory);
        if (name == null || !NAME.matcher(name).matches()) {
            throw new BadInputException(
                    file + ": name() must return 1 to 63 letters, digits and hyphens, not '" + name + "'");
        }
        if (find(SHIPPED, name).isPresent()) {
            throw new BadInputException(file + ": the name '" + name + "' is taken; return another from name()");
        }
        read(factory.get(), Map.of());
        return factory;
    }

    private static Optional<Supplier<Variant>> find(List<Supplier<Variant>> factories, String name) {
        return factories.stream()
                .filter(factory -> name.equalsIgnoreCase(nameOf(factory)))
                .findFirst();
    }

    private static String list(Stream<Supplier<Variant>> factories) {
        return factories.map(Variants::nameOf).collect(Collectors.joining(", "));
    }

    private static String nameOf(Supplier<Variant> factory) {
        return factory.get().name();
    }
}
