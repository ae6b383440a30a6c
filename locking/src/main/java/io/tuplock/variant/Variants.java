package io.tuplock.variant;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.plugin.Plugins;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds variants: those that come with tuplock, and users' own. Thread-safe. */
public final class Variants {
    private static final List<Supplier<Variant>> BUILT_IN =
            List.of(Master::new, NoRefetch::new, LockInUpdate::new, Combined::new, EagerSlot::new);
    private static final List<Supplier<Variant>> SHIPPED = Stream.concat(
                    BUILT_IN.stream(), Stream.<Supplier<Variant>>of(FairQueue::new))
            .toList();
    private static final Pattern JAR = Pattern.compile("(?i)(.*\\.jar)(?:#(.+))?");
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.+-]{0,62}");

    private Variants() {}

    /** The variants of the published patch set and its ablation, {@code master} first. */
    public static List<String> names() {
        return BUILT_IN.stream().map(Variants::nameOf).toList();
    }

    /** A fresh instance, for one database. See {@link #factory}. */
    public static Variant create(String variant) {
        return factory(variant).get();
    }

    /**
     * Finds a variant, and returns a maker of fresh instances. A file runs with all the rights of this process.
     *
     * @param variant one of {@link #names}; {@code fair-queue}; the name of a {@link java.util.ServiceLoader} provider
     *     on the class path; the path of a {@code .java} file, which is compiled once; or the path of a {@code .jar}
     *     with one provider, or followed by {@code #NAME} to choose among several
     * @throws IllegalArgumentException if it cannot be had; the message says why, and holds any errors of the compiler
     */
    public static Supplier<Variant> factory(String variant) {
        String typed = variant.strip();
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
