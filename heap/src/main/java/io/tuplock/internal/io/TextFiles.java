package io.tuplock.internal.io;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads text as people save it: UTF-8 or UTF-16, with or without a byte order mark, with any line ending. */
public final class TextFiles {
    public static final int MAX_MEBIBYTES = 16;

    private TextFiles() {}

    /** The file's text, with {@code \n} line endings. */
    public static String read(Path file) {
        return read(file, MAX_MEBIBYTES);
    }

    public static String read(Path file, int maxMebibytes) {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file + ": is a folder, not a file");
        }
        int maxBytes = maxMebibytes << 20;
        try (InputStream in = Files.newInputStream(file)) {
            // A pipe has no size, so it has to be read to be refused.
            byte[] bytes = Files.size(file) > maxBytes ? null : in.readNBytes(maxBytes + 1);
            if (bytes == null || bytes.length > maxBytes) {
                throw new BadInputException(file + ": is larger than the limit of " + maxMebibytes + " MiB");
            }
            return decode(file.toString(), bytes);
        } catch (NoSuchFileException e) {
            throw new BadInputException(file + ": no such file", e);
        } catch (AccessDeniedException e) {
            throw new BadInputException(file + ": permission denied", e);
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot be read: " + e.getMessage(), e);
        }
    }

    public static String decode(String name, byte[] bytes) {
        Charset charset = charsetOf(bytes);
        int valid = validLength(bytes, charset);
        // A file that was converted to Windows's line endings twice has two carriage returns.
        String text = new String(bytes, 0, valid, charset)
                .replaceFirst("^\uFEFF+", "")
                .replaceAll("\r(?:\r?\n)?", "\n");
        if (text.indexOf(0) >= 0) {
            throw new BadInputException(name + ": is not a text file");
        }
        if (valid < bytes.length) {
            int line = 1 + (int) text.chars().filter(c -> c == '\n').count();
            int column = text.length() - text.lastIndexOf('\n');
            throw BadInputException.at(name, line, column, "is not valid " + charset + "; save the file as UTF-8");
        }
        return text;
    }

    private static int validLength(byte[] bytes, Charset charset) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CharBuffer scratch = CharBuffer.allocate(8192);
        CharsetDecoder decoder = charset.newDecoder();
        while (decoder.decode(in, scratch, true).isOverflow()) {
            scratch.clear();
        }
        return in.position();
    }

    /** Without a mark, UTF-16 shows by the zero half of its first character. */
    private static Charset charsetOf(byte[] bytes) {
        if (bytes.length < 2) {
            return UTF_8;
        }
        int first = bytes[0] & 0xFF;
        int second = bytes[1] & 0xFF;
        if ((first == 0xFF && second == 0xFE) || (first != 0 && second == 0)) {
            return UTF_16LE;
        }
        return (first == 0xFE && second == 0xFF) || (first == 0 && second != 0) ? UTF_16BE : UTF_8;
    }
}
