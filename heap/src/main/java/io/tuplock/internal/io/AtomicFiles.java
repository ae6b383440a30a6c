package io.tuplock.internal.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SYNC;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.UUID;

/** Writes a file whole or not at all, so that a killed run never leaves half a result. */
public final class AtomicFiles {
    private AtomicFiles() {}

    /** Refuses now a destination that {@link #write} would refuse after a long run. */
    public static void checkWritable(Path file) {
        try {
            Path target = targetOf(file);
            if (!isStream(target)) {
                // Only trying finds out: a folder's permissions say nothing of quotas, or of /proc.
                Files.delete(Files.createFile(temporaryBeside(target)));
            }
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    /** Writes UTF-8 beside the file, then renames it. A device or a pipe is written to, not replaced. */
    public static void write(Path file, String text) {
        try {
            Path target = targetOf(file);
            if (isStream(target)) {
                Files.writeString(target, text, APPEND);
            } else {
                replace(target, text);
            }
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    /** Makes a folder for results, and those above it, unless they are there. */
    public static void makeFolder(Path folder) {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw new BadInputException("cannot make the folder " + folder + ": " + reason(e), e);
        }
    }

    /** The one name of a place, with every link followed, whether or not anything is there yet. */
    public static Path realPath(Path place) {
        Path absolute = place.toAbsolutePath();
        try {
            return absolute.toRealPath();
        } catch (NoSuchFileException absent) {
            try {
                return Files.isSymbolicLink(absolute)
                        ? realPath(absolute.resolveSibling(Files.readSymbolicLink(absolute)))
                        : realPath(Objects.requireNonNull(absolute.getParent())).resolve(absolute.getFileName());
            } catch (IOException e) {
                throw cannotWrite(place, e);
            }
        } catch (IOException unreachable) {
            // Whoever opens it will say why.
            return absolute.normalize();
        }
    }

    private static void replace(Path target, String text) throws IOException {
        Path temporary = temporaryBeside(target);
        try {
            // On the disk before it has the name, or a crash could leave an empty file in place of the old one.
            Files.writeString(temporary, text, CREATE_NEW, SYNC);
            PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
            if (old != null && Files.exists(target)) {
                Files.setPosixFilePermissions(temporary, old.readAttributes().permissions());
            }
            Files.move(temporary, target, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    /** The file that a write would change: where any links lead, even if nothing is there yet. */
    private static Path targetOf(Path file) throws IOException {
        Path folder = Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file);
        if (!Files.isDirectory(folder)) {
            throw new IOException("there is no folder " + folder);
        }
        BasicFileAttributes found;
        try {
            found = Files.readAttributes(file, BasicFileAttributes.class);
        } catch (NoSuchFileException absent) {
            return Files.isSymbolicLink(file) ? targetOf(file.resolveSibling(Files.readSymbolicLink(file))) : file;
        }
        if (found.isDirectory()) {
            throw new IOException("it is a folder");
        } else if (!Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        return found.isRegularFile() ? file.toRealPath() : file;
    }

    private static Path temporaryBeside(Path target) {
        return target.resolveSibling("." + UUID.randomUUID() + ".tmp");
    }

    private static boolean isStream(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file);
    }

    private static BadInputException cannotWrite(Path file, IOException cause) {
        return new BadInputException("cannot write " + file + ": " + reason(cause), cause);
    }

    /** The cause alone, without the name of a temporary file. */
    private static String reason(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        } else if (failure instanceof FileAlreadyExistsException) {
            return "a file is in the way";
        } else if (failure instanceof FileSystemException refusal) {
            return Objects.requireNonNullElse(refusal.getReason(), "the folder takes no new files");
        }
        return String.valueOf(failure.getMessage());
    }
}
