package io.tuplock.internal.tester;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds specs and their expected output, side by side or laid out as in PostgreSQL's source tree. */
public final class SpecFiles {
    private static final String SUFFIX = ".spec";

    private SpecFiles() {}

    /** The file itself, or the specs in a folder and below it, by name. */
    public static List<Path> find(Path fileOrFolder) {
        if (!Files.isDirectory(fileOrFolder)) {
            return List.of(fileOrFolder);
        }
        List<Path> specs = below(fileOrFolder);
        if (specs.isEmpty()) {
            throw new BadInputException(fileOrFolder + ": holds no .spec file");
        }
        return specs;
    }

    public static boolean holdsSpecs(Path path) {
        return Files.isDirectory(path) && !below(path).isEmpty();
    }

    private static List<Path> below(Path folder) {
        // The dot makes the walk enter a folder that is itself a link.
        Path start = folder.resolve(".");
        try (Stream<Path> files = Files.walk(start)) {
            // macOS leaves a hidden "._NAME.spec" beside each file that it copies.
            return files.filter(file -> isSpec(file) && !fileName(file).startsWith("."))
                    .map(file -> folder.resolve(start.relativize(file)))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new BadInputException(folder + ": cannot be listed: " + e.getMessage(), e);
        }
    }

    public static boolean isSpec(Path file) {
        return fileName(file).toLowerCase(Locale.ROOT).endsWith(SUFFIX) && !Files.isDirectory(file);
    }

    /** The file's name without {@code .spec}. */
    public static String name(Path spec) {
        String name = fileName(spec);
        return isSpec(spec) ? name.substring(0, name.length() - SUFFIX.length()) : name;
    }

    /**
     * The files that a spec's output may equal: NAME.out, and then pg_regress's alternatives NAME_1.out to NAME_9.out.
     *
     * @param given the file, or its folder; or null to look beside the spec and in {@code ../expected}
     */
    public static List<Path> expected(Path spec, @Nullable Path given) {
        if (given != null && !Files.isDirectory(given)) {
            return List.of(given);
        }
        String name = name(spec);
        Path beside = spec.resolveSibling("");
        List<Path> folders = given != null
                ? List.of(given, given.resolve("expected"))
                : List.of(beside, beside.resolve("../expected").normalize());
        Path folder = folders.stream()
                .filter(candidate -> Files.exists(candidate.resolve(name + ".out")))
                .findFirst()
                .orElseThrow(() -> new BadInputException(spec + ": has no expected output; there is no "
                        + folders.get(0).resolve(name + ".out") + " or "
                        + folders.get(1).resolve(name + ".out")));
        Stream<Path> alternatives = IntStream.rangeClosed(1, 9)
                .filter(n -> !Files.exists(spec.resolveSibling(name + "_" + n + SUFFIX)))
                .mapToObj(n -> folder.resolve(name + "_" + n + ".out"))
                .filter(Files::exists);
        return Stream.concat(Stream.of(folder.resolve(name + ".out")), alternatives)
                .toList();
    }

    /** Whether an output is that in the file, byte for byte up to the newlines that end them. */
    static boolean matches(Path expected, String output) {
        return read(expected).equals(withoutLastNewlines(output));
    }

    /** A diff does not show this cause. Many editors trim the ends of lines, where isolationtester pads them. */
    static boolean matchesButForBlanks(Path expected, String output) {
        return trimmedLines(read(expected)).equals(trimmedLines(output));
    }

    private static String trimmedLines(String text) {
        StringBuilder trimmed = new StringBuilder();
        text.lines()
                .filter(line -> !line.isBlank())
                .forEach(line -> trimmed.append(line.stripTrailing()).append('\n'));
        return trimmed.toString();
    }

    static String diff(Path expected, String outputName, String output) {
        return OutputDiff.unified(expected.toString(), read(expected), outputName, withoutLastNewlines(output));
    }

    private static String read(Path expected) {
        return withoutLastNewlines(TextFiles.read(expected));
    }

    /** Editors add and remove them. */
    private static String withoutLastNewlines(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == '\n') {
            end--;
        }
        return text.substring(0, end);
    }

    private static String fileName(Path file) {
        return String.valueOf(file.getFileName());
    }
}
