package io.tuplock.internal.plugin;

import io.tuplock.internal.io.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles one source file in memory, with the JDK's own compiler. */
public final class SourceCompiler {
    private SourceCompiler() {}

    /**
     * The class files by binary name. The source sees the class path, and whatever {@code anchor} was loaded from.
     *
     * @throws BadInputException with the compiler's own words, or if this Java has no compiler
     */
    public static Map<String, byte[]> compile(Path file, String text, Class<?> anchor) {
        // Without the module, even naming the compiler's classes would fail.
        if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
            throw new BadInputException(file + ": compiling it needs a JDK, and " + System.getProperty("java.home")
                    + " has no compiler; name a JDK in TUPLOCK_JAVA_HOME, or give a .jar");
        }
        String classPath = Stream.of(
                        originOf(anchor), originOf(BadInputException.class), System.getProperty("java.class.path"))
                .filter(entry -> !entry.isEmpty())
                .collect(Collectors.joining(File.pathSeparator));
        return Javac.run(file, text, List.of("-classpath", classPath, "-proc:none", "-implicit:none", "-g"));
    }

    private static String originOf(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        try {
            return source == null || source.getLocation() == null
                    ? ""
                    : Path.of(source.getLocation().toURI()).toString();
        } catch (URISyntaxException e) {
            return "";
        }
    }

    private static final class Javac {
        private Javac() {}

        static Map<String, byte[]> run(Path file, String text, List<String> options) {
            JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
            StringWriter errors = new StringWriter();
            try (Output output = new Output(compiler.getStandardFileManager(null, Locale.ROOT, null))) {
                List<Input> sources = List.of(new Input(file, text));
                if (!compiler.getTask(errors, output, null, options, null, sources)
                        .call()) {
                    throw new BadInputException(
                            file + " does not compile:\n" + errors.toString().stripTrailing());
                }
                Map<String, byte[]> classes = new TreeMap<>();
                output.classes.forEach((name, bytes) -> classes.put(name, bytes.toByteArray()));
                return classes;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Text that is already decoded, under the name that the user typed. */
    private static final class Input extends SimpleJavaFileObject {
        private final Path file;
        private final String text;

        Input(Path file, String text) {
            super(file.toUri(), Kind.SOURCE);
            this.file = file;
            this.text = text;
        }

        @Override
        public String getName() {
            return file.toString();
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** As with {@code java File.java}, a copy under another name still compiles. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind wanted) {
            return wanted == Kind.SOURCE && !simpleName.endsWith("-info");
        }
    }

    private static final class Output extends ForwardingJavaFileManager<JavaFileManager> {
        final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();

        Output(JavaFileManager files) {
            super(files);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:/" + classes.size() + kind.extension), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
                }
            };
        }
    }
}
