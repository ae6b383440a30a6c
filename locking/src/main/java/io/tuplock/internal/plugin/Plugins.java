package io.tuplock.internal.plugin;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.TextFiles;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Makers of users' implementations of one interface. Every failure is a {@link BadInputException}. Thread-safe. */
public final class Plugins {
    private static final int MAX_SOURCE_MEBIBYTES = 1;

    private record Source(Path file, String text) {}

    // A benchmark asks once for each run, and the JIT should not have to begin again each time.
    private static final Map<Source, List<Class<?>>> COMPILED = new ConcurrentHashMap<>();
    private static final Map<Path, ClassLoader> JARS = new ConcurrentHashMap<>();

    private Plugins() {}

    /** The implementation in a source file: its only one, or else the one that the file is named after. */
    public static <T> Supplier<T> compile(Path file, Class<T> service) {
        Source source = new Source(file, TextFiles.read(file, MAX_SOURCE_MEBIBYTES));
        List<Class<?>> found = COMPILED.computeIfAbsent(source, unused -> load(source, service)).stream()
                .filter(type -> service.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers()))
                .toList();
        List<Class<?>> chosen = found.size() == 1
                ? found
                : found.stream()
                        .filter(type -> file.endsWith(type.getSimpleName() + ".java"))
                        .toList();
        if (chosen.size() != 1) {
            throw new BadInputException(
                    file + ": needs a class, named as the file is, that implements " + service.getName());
        }
        return maker(file.toString(), chosen.get(0).asSubclass(service));
    }

    /** The providers that a jar declares, of which there is at least one. */
    public static <T> List<Supplier<T>> inJar(Path jar, Class<T> service) {
        if (!Files.isRegularFile(jar)) {
            throw new BadInputException(jar + ": no such file");
        }
        ClassLoader loader = JARS.computeIfAbsent(jar.toAbsolutePath(), path -> open(path, service));
        List<Supplier<T>> found = providers(jar.toString(), service, loader, type -> type.getClassLoader() == loader);
        if (found.isEmpty()) {
            throw new BadInputException(
                    jar + ": is not a jar that names a class of its own in META-INF/services/" + service.getName());
        }
        return found;
    }

    public static <T> List<Supplier<T>> onClassPath(Class<T> service) {
        return providers("the class path", service, service.getClassLoader(), type -> true);
    }

    private static <T> List<Supplier<T>> providers(
            String origin, Class<T> service, ClassLoader loader, Predicate<Class<?>> wanted) {
        try {
            return ServiceLoader.load(service, loader).stream()
                    .map(ServiceLoader.Provider::type)
                    .filter(wanted)
                    .map(type -> Plugins.<T>maker(origin, type))
                    .toList();
        } catch (ServiceConfigurationError | LinkageError e) {
            throw new BadInputException(origin + ": " + e.getMessage(), e);
        }
    }

    private static ClassLoader open(Path jar, Class<?> service) {
        try {
            return new URLClassLoader(new URL[] {jar.toUri().toURL()}, service.getClassLoader());
        } catch (IOException e) {
            throw new BadInputException(jar + ": cannot be read: " + e.getMessage(), e);
        }
    }

    private static List<Class<?>> load(Source source, Class<?> service) {
        Map<String, byte[]> classes = SourceCompiler.compile(source.file, source.text, service);
        return new MemoryClassLoader(classes, service.getClassLoader()).loadAll();
    }

    private static <T> Supplier<T> maker(String origin, Class<? extends T> type) {
        Constructor<? extends T> constructor;
        try {
            constructor = type.getDeclaredConstructor();
        } catch (NoSuchMethodException e) {
            throw new BadInputException(origin + ": " + type.getName() + " needs a constructor without arguments", e);
        }
        constructor.setAccessible(true);
        return () -> {
            try {
                return constructor.newInstance();
            } catch (InvocationTargetException | ExceptionInInitializerError e) {
                throw new BadInputException(origin + ": making a " + type.getName() + " threw " + e.getCause(), e);
            } catch (ReflectiveOperationException | LinkageError e) {
                throw new BadInputException(origin + ": cannot make a " + type.getName() + ": " + e, e);
            }
        };
    }
}
