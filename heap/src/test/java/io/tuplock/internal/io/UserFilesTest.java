package io.tuplock.internal.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UserFilesTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void textReadsTheSameHoweverItWasSaved(String encoding) {
        for (String mark : encoding.equals("UTF-8") ? List.of("", "\uFEFF") : List.of("\uFEFF")) {
            for (String newline : List.of("\n", "\r\n", "\r")) {
                byte[] saved = (mark + "a é\n\nb".replace("\n", newline)).getBytes(Charset.forName(encoding));
                assertThat(TextFiles.decode("f", saved)).isEqualTo("a é\n\nb");
            }
        }
    }

    @Test
    void whatCannotBeReadIsRefusedByName() throws IOException {
        Path large = Files.write(folder.resolve("large"), new byte[(1 << 20) + 1]);

        assertThatThrownBy(() -> TextFiles.decode("f", "a\nbé c".getBytes(ISO_8859_1)))
                .hasMessage("f:2:2: is not valid UTF-8; save the file as UTF-8");
        assertThatThrownBy(() -> TextFiles.read(large)).hasMessageContaining("is not a text file");
        assertThatThrownBy(() -> TextFiles.read(large, 1)).hasMessageEndingWith("limit of 1 MiB");
        assertThatThrownBy(() -> TextFiles.read(folder)).hasMessageEndingWith("is a folder, not a file");
        assertThatThrownBy(() -> TextFiles.read(folder.resolve("none"))).hasMessageEndingWith("no such file");
    }

    @Test
    void aWriteKeepsTheFilesPermissionsAndFollowsALinkToNothing() throws IOException {
        Path file = folder.resolve("file");
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("file"));
        AtomicFiles.write(link, "first");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));

        AtomicFiles.write(link, "second");

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("second");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void aCheckFindsWhatOnlyTheWriteWouldAndLeavesNothing() throws IOException {
        Path astray = Files.createSymbolicLink(folder.resolve("astray"), Path.of("nowhere/file"));
        Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));

        AtomicFiles.checkWritable(folder.resolve("good"));

        for (Path bad : List.of(astray, loop, folder.resolve("n".repeat(300)))) {
            assertThatThrownBy(() -> AtomicFiles.checkWritable(bad)).hasMessageStartingWith("cannot write " + bad);
        }
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("astray", "loop");
    }

    @Test
    void aWriteReplacesTheTargetOfALinkAndLeavesNothingElse() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");
        Path link = Files.createSymbolicLink(folder.resolve("link"), file);
        AtomicFiles.write(link, "new");

        assertThat(file).hasContent("new");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("file", "link");
        assertThatThrownBy(() -> AtomicFiles.checkWritable(folder.resolve("a/b")))
                .hasMessageContaining("no folder");
        assertThatThrownBy(() -> AtomicFiles.checkWritable(folder)).hasMessageContaining("it is a folder");
    }

    @ParameterizedTest
    @CsvSource({"50us, 50us", "1.5 S, 1500ms", "120000, 2min", "0, 0", "365d, 365d", ".5µs, 500ns"})
    void durationsReadAndPrint(String typed, String printed) {
        assertThat(Durations.format(Durations.parse(typed, MILLISECONDS))).isEqualTo(printed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-1", "", "5 parsecs", "1,5s", "366d"})
    void otherTextIsNoDuration(String typed) {
        assertThatThrownBy(() -> Durations.parse(typed, MILLISECONDS)).isInstanceOf(BadInputException.class);
    }

    @Test
    void aFileMayBeAsShortOrAsLongAsTheLimitsAllow() throws IOException {
        for (String text : List.of("", "a", "a".repeat(1 << 20))) {
            assertThat(TextFiles.read(Files.writeString(folder.resolve("file"), text), 1))
                    .hasSameSizeAs(text);
        }
        assertThatThrownBy(() -> TextFiles.decode("f", new byte[] {'a', 0}))
                .hasMessageEndingWith("without a byte order mark");
    }

    @Test
    void aFolderIsMadeWithItsParentsUnlessAFileIsInTheWay() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));
        AtomicFiles.makeFolder(folder.resolve("a/b"));

        assertThat(folder.resolve("a/b")).isEmptyDirectory();
        assertThatThrownBy(() -> AtomicFiles.makeFolder(file)).hasMessageEndingWith("a file is in the way");
    }
}
