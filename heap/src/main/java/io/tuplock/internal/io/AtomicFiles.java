package io.tuplock.internal.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;

/** Writes a file whole or not at all, so that a killed run never leaves half a result. */
public final class AtomicFiles {
    private AtomicFiles() {}

    /** Refuses now a destination that {@link #write} would refuse after a long run. */
    public static void checkWritable(Path file) {
        if (Files.isDirectory(file)) {
            throw new BadInputException("cannot write " + file + ": it is a folder");
        }
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            throw new BadInputException("cannot write " + file + ": there is no folder " + folder);
        }
        boolean readOnly = Files.exists(file) && !Files.isWritable(file);
        if (readOnly || !(isStream(file) || Files.isWritable(folder))) {
            throw new BadInputException("cannot write " + file + ": permission denied");
        }
    }

    /** Writes UTF-8 beside the file, then renames it. A device or a pipe is written to, not replaced. */
    public static void write(Path file, String text) {
        checkWritable(file);
        try {
            if (isStream(file)) {
                Files.writeString(file, text, APPEND);
                return;
            }
            Path target = Files.exists(file) ? file.toRealPath() : file;
            Path temporary = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
            try {
                Files.writeString(temporary, text);
                Files.move(temporary, target, ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(temporary);
            }
        } catch (IOException e) {
            throw new BadInputException("cannot write " + file + ": " + e.getMessage(), e);
        }
    }

    private static boolean isStream(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file);
    }
}
