package io.tuplock.internal.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tuplock.internal.io.BadInputException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A folder of plain files that only its user can read, and that is gone once closed. */
final class ScratchFolder implements AutoCloseable {
    private final Path path;

    ScratchFolder() {
        try {
            path = Files.createTempDirectory("tuplock");
        } catch (IOException e) {
            throw new BadInputException("cannot make a temporary folder: " + e.getMessage(), e);
        }
    }

    Path path() {
        return path;
    }

    Path write(String name, String text) {
        try {
            return Files.writeString(path.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String read(String name) {
        try {
            return new String(Files.readAllBytes(path.resolve(name)), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Path> files() {
        return Stream.of(Objects.requireNonNull(path.toFile().listFiles()))
                .map(File::toPath)
                .sorted()
                .toList();
    }

    @Override
    public void close() {
        files().forEach(file -> file.toFile().delete());
        path.toFile().delete();
    }
}
