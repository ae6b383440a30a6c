package io.tuplock.internal.verify;

import io.tuplock.internal.plugin.VariantName;
import io.tuplock.variant.ForwardingVariant;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ISourceFileCoverage;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.instr.Instrumenter;
import org.jacoco.core.runtime.IRuntime;
import org.jacoco.core.runtime.LoggerRuntime;
import org.jacoco.core.runtime.RuntimeData;
import org.jspecify.annotations.Nullable;

/** Notes which branches of a user's variant run, by running copies of its classes that JaCoCo has instrumented. */
final class Coverage implements AutoCloseable {
    /** A maker of the variant with probes of its own, so that what one job sees does not depend on the others. */
    record Copy(Supplier<Variant> maker, IntSupplier probes) implements Supplier<Variant> {
        @Override
        public Variant get() {
            return maker.get();
        }

        int probesHit() {
            return probes.getAsInt();
        }
    }

    private final Supplier<Variant> variant;
    private final @Nullable Class<?> type;
    private final Map<String, byte[]> classes = new ConcurrentHashMap<>();
    private final List<ProbingLoader> loaders = new CopyOnWriteArrayList<>();

    private Coverage(Supplier<Variant> variant, @Nullable Class<?> type) {
        this.variant = variant;
        this.type = type;
    }

    /** For a variant that only its maker knows how to make. */
    static Coverage unmeasured(Supplier<Variant> variant) {
        return new Coverage(variant, null);
    }

    /** For one from {@link Variants#factory}, whose class has a constructor without arguments. */
    static Coverage of(Supplier<Variant> variant) {
        return new Coverage(variant, usersClass(variant.get()).orElse(null));
    }

    /** Nothing for a built-in variant, whatever its parameters. */
    static Optional<Class<?>> usersClass(Variant variant) {
        Variant bare = variant;
        while (isBuiltIn(bare) && bare instanceof ForwardingVariant configured) {
            bare = configured.base();
        }
        return isBuiltIn(bare) ? Optional.empty() : Optional.of(bare.getClass());
    }

    Copy copy() {
        if (type == null) {
            return new Copy(variant, () -> 0);
        }
        ProbingLoader loader = new ProbingLoader(type);
        loaders.add(loader);
        Supplier<Variant> maker = Variants.withParameters(
                loader::make, VariantName.parse(variant.get().name()).parameters());
        // What is asked of a variant only for the report would otherwise count as never run.
        Variant sample = maker.get();
        Object unused =
                List.of(sample.name(), sample.description(), sample.changesQueueOrder(), sample.abortsTransactions());
        return new Copy(maker, loader::probesHit);
    }

    /** Each line with a branch that never ran, as {@code File.java:12}; nothing if that was not measured. */
    Optional<List<String>> linesMissed() {
        if (type == null) {
            return Optional.empty();
        }
        ExecutionDataStore probes = new ExecutionDataStore();
        loaders.forEach(loader -> loader.data.collect(probes, session -> {}, false));
        CoverageBuilder builder = new CoverageBuilder();
        Analyzer analyzer = new Analyzer(probes, builder);
        try {
            for (Map.Entry<String, byte[]> each : classes.entrySet()) {
                analyzer.analyzeClass(each.getValue(), each.getKey());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<ISourceFileCoverage> files = new ArrayList<>(builder.getSourceFiles());
        files.sort(Comparator.comparing(ISourceFileCoverage::getName));
        List<String> missed = new ArrayList<>();
        for (ISourceFileCoverage file : files) {
            for (int line = file.getFirstLine(); line <= file.getLastLine(); line++) {
                int status = file.getLine(line).getStatus();
                if (status == ICounter.NOT_COVERED || status == ICounter.PARTLY_COVERED) {
                    missed.add(file.getName() + ":" + line);
                }
            }
        }
        return files.stream().anyMatch(file -> file.getFirstLine() > 0) ? Optional.of(missed) : Optional.empty();
    }

    @Override
    public void close() {
        loaders.forEach(loader -> loader.runtime.shutdown());
    }

    private static boolean isBuiltIn(Variant variant) {
        return variant.getClass().getPackage().equals(Variant.class.getPackage());
    }

    /** Defines anew the classes that come from where the variant's does, and leaves the others to its loader. */
    private final class ProbingLoader extends ClassLoader {
        final IRuntime runtime = new LoggerRuntime();
        final RuntimeData data = new RuntimeData();
        private final Class<?> original;
        private @Nullable Constructor<?> constructor;

        ProbingLoader(Class<?> original) {
            super(original.getClassLoader());
            this.original = original;
            setDefaultAssertionStatus(true);
            try {
                runtime.startup(data);
            } catch (Exception e) {
                throw new IllegalStateException("cannot measure coverage", e);
            }
        }

        synchronized Variant make() {
            try {
                if (constructor == null) {
                    constructor = loadClass(original.getName()).getDeclaredConstructor();
                    constructor.setAccessible(true);
                }
                return (Variant) constructor.newInstance();
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("cannot make a " + original.getName(), e);
            }
        }

        int probesHit() {
            int[] hit = {0};
            data.collect(
                    each -> {
                        for (boolean probe : each.getProbes()) {
                            hit[0] += probe ? 1 : 0;
                        }
                    },
                    session -> {},
                    false);
            return hit[0];
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> known = findLoadedClass(name);
            Class<?> plain = known != null ? known : getParent().loadClass(name);
            if (known != null || !isUsers(plain)) {
                return plain;
            }
            try (InputStream in = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = Objects.requireNonNull(in, name).readAllBytes();
                byte[] probed = new Instrumenter(runtime).instrument(bytes, name);
                classes.put(name, bytes);
                return defineClass(name, probed, 0, probed.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }

        private boolean isUsers(Class<?> other) {
            return other.getClassLoader() == original.getClassLoader()
                    && !other.getName().matches("(io\\.tuplock|org\\.agrona)\\..*")
                    && Objects.equals(
                            other.getProtectionDomain().getCodeSource(),
                            original.getProtectionDomain().getCodeSource());
        }
    }
}
