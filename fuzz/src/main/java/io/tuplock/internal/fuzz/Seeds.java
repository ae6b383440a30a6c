package io.tuplock.internal.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.tuplock.internal.io.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes a corpus and a dictionary from the repository's files, so that no copy of them is kept. */
final class Seeds {
    private static final Path ROOT = Path.of(System.getProperty("tuplock.root"));
    private static final Pattern WORD = Pattern.compile("[A-Za-z_][\\w-]{1,30}");
    private static final List<String> EDGES = List.of(("0 -1 32767 65536 2147483647 -2147483648 4294967296 1e308 1e-320"
                    + " 9223372036854775807 -9223372036854775808 1e999 NaN Infinity null (( )) \\xc2\\xa0 \\xe2\\x80\\xa8"
                    + " \\xf0\\x9f\\x98\\x80 \\xc4\\xb0 \\xc2\\x85")
            .split(" ", -1));

    private Seeds() {}

    /** The text of each file whose path from the root matches, apart from what a build made. */
    static List<String> files(String glob) {
        PathMatcher matcher = ROOT.getFileSystem().getPathMatcher("glob:" + glob);
        PathMatcher built = ROOT.getFileSystem().getPathMatcher("glob:**/target/**");
        try (Stream<Path> all = Files.walk(ROOT)) {
            List<String> texts = all.map(ROOT::relativize)
                    .filter(file -> matcher.matches(file) && !built.matches(file))
                    .sorted()
                    .map(file -> TextFiles.read(ROOT.resolve(file)))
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
    static Stream<String> lines(String glob, String comment) {
        return files(glob).stream().flatMap(String::lines).filter(line -> !line.isBlank() && !line.startsWith(comment));
    }

    static List<byte[]> of(Stream<String> texts) {
        return texts.map(text -> text.getBytes(UTF_8)).toList();
    }

    static void write(List<byte[]> seeds, Path folder) throws IOException {
        Set<String> words = new TreeSet<>(EDGES);
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(folder.resolve("corpus").resolve("seed-" + i), seeds.get(i));
            WORD.matcher(new String(seeds.get(i), ISO_8859_1))
                    .results()
                    .map(MatchResult::group)
                    .forEach(words::add);
        }
        Files.write(
                folder.resolve("words"),
                words.stream().map(word -> '"' + word + '"').toList());
    }
}
