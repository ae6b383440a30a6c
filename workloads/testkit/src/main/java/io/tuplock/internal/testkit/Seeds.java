package io.tuplock.internal.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tuplock.internal.io.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Makes a corpus from the repository's files, so that no copy of them is kept. */
public final class Seeds {
    private static final Path ROOT = Path.of(System.getProperty("tuplock.root"));
    private static final int SAMPLE = 40;

    private Seeds() {}

    /** The text of each file below a folder of the repository whose name matches. */
    public static List<String> files(String folder, String glob) {
        PathMatcher matcher = ROOT.getFileSystem().getPathMatcher("glob:" + glob);
        try (Stream<Path> all = Files.walk(ROOT.resolve(folder))) {
            List<String> texts = all.filter(file -> matcher.matches(file.getFileName()))
                    .sorted()
                    .map(TextFiles::read)
                    .toList();
            if (texts.isEmpty()) {
                throw new IllegalStateException("no file matches " + glob);
            }
            return texts;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The lines of those files that do not begin with {@code comment}. */
    public static Stream<String> lines(String folder, String glob, String comment) {
        return files(folder, glob).stream()
                .flatMap(String::lines)
                .filter(line -> !line.isBlank() && !line.startsWith(comment));
    }

    /** All of a large corpus when fuzzing. Otherwise a sample, since other tests run the files that it comes from. */
    public static Stream<byte[]> forThisRun(Stream<byte[]> seeds) {
        List<byte[]> all = seeds.toList();
        int step = System.getenv("JAZZER_FUZZ") != null ? 1 : all.size() / SAMPLE + 1;
        return IntStream.range(0, all.size()).filter(i -> i % step == 0).mapToObj(all::get);
    }

    /** Bytes for {@link Choices}: so many inputs, or as many as the property {@code tuplock.inputs} asks for. */
    public static Stream<byte[]> decisions(int usual) {
        return LongStream.range(0, Long.getLong("tuplock.inputs", usual)).mapToObj(Choices::bytesOf);
    }

    public static Stream<byte[]> of(Stream<String> texts) {
        return texts.map(text -> text.getBytes(UTF_8));
    }
}
