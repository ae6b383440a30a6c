package io.tuplock.internal.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** README.md and the pages under docs, and the repository that they describe. */
final class Manual {
    static final Path ROOT = Path.of(System.getProperty("tuplock.root"));

    private static final String FENCE = "(?ms)^```(\\w*)\\n(.*?)^```$";

    /** A fenced block, or with the language {@link #INLINE} what stands between two backticks. */
    record Code(String language, String text) {
        static final String INLINE = "inline";

        boolean isInline() {
            return language.equals(INLINE);
        }
    }

    record Page(Path file) {
        String text() {
            return read(file);
        }

        String prose() {
            return text().replaceAll(FENCE, "");
        }

        List<Code> code() {
            return Pattern.compile(FENCE + "|`([^`]+)`")
                    .matcher(text())
                    .results()
                    .map(found -> found.group(3) == null
                            ? new Code(found.group(1), found.group(2))
                            : new Code(
                                    Code.INLINE,
                                    found.group(3).replace('\n', ' ').replace("\\|", "|")))
                    .toList();
        }

        List<String> code(String language) {
            return code().stream()
                    .filter(code -> code.language.equals(language))
                    .map(Code::text)
                    .toList();
        }

        @Override
        public String toString() {
            return ROOT.relativize(file).toString();
        }
    }

    private Manual() {}

    static List<Page> pages() throws IOException {
        try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ROOT.resolve("README.md")), files.sorted())
                    .filter(file -> file.toString().endsWith(".md"))
                    .map(Page::new)
                    .toList();
        }
    }

    /** The repository's files whose names end so, without what the build makes. */
    static List<Path> sources(String ending) {
        try (Stream<Path> top = Files.list(ROOT)) {
            return top.flatMap(file -> walk(file, ending)).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Stream<Path> walk(Path file, String ending) {
        if (List.of("target", ".git").contains(file.getFileName().toString())) {
            return Stream.empty();
        }
        if (!Files.isDirectory(file)) {
            return file.toString().endsWith(ending) ? Stream.of(file) : Stream.empty();
        }
        try (Stream<Path> inside = Files.list(file)) {
            return inside.flatMap(each -> walk(each, ending)).toList().stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String read(Path file) {
        try {
            return Files.readString(file).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> find(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .toList();
    }
}
