package io.tuplock.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;

/** Reads text as people save it: UTF-8, or UTF-16 with a byte order mark, with any line ending. */
public final class TextFiles {
    public static final int MAX_MEBIBYTES = 16;

    private TextFiles() {}

    /** The file's text, with {@code \n} line endings. */
    public static String read(Path file) {
        return read(file, MAX_MEBIBYTES);
    }

    public static String read(Path file, int maxMebibytes) {
        return decode(file.toString(), bytesOf(file, maxMebibytes));
    }

    /** For a file in which only ASCII matters. Bytes of another encoding become U+FFFD. */
    public static String readLeniently(Path file, int maxMebibytes) {
        return decode(file.toString(), bytesOf(file, maxMebibytes), CodingErrorAction.REPLACE);
    }

    private static byte[] bytesOf(Path file, int maxMebibytes) {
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
            return bytes;
        } catch (NoSuchFileException e) {
            throw new BadInputException(file + ": no such file", e);
        } catch (AccessDeniedException e) {
            throw new BadInputException(file + ": permission denied", e);
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot be read: " + e.getMessage(), e);
        }
    }

    public static String decode(String name, byte[] bytes) {
        return decode(name, bytes, CodingErrorAction.REPORT);
    }

    private static String decode(String name, byte[] bytes, CodingErrorAction onMalformed) {
        Charset charset = charsetOf(bytes);
        ByteBuffer in = ByteBuffer.wrap(bytes);
        try {
            return plain(
                    name,
                    charset.newDecoder()
                            .onMalformedInput(onMalformed)
                            .decode(in)
                            .toString());
        } catch (CharacterCodingException e) {
            String before = plain(name, new String(bytes, 0, in.position(), charset));
            int line = 1 + (int) before.chars().filter(c -> c == '\n').count();
            int column = before.length() - before.lastIndexOf('\n');
            throw BadInputException.at(name, line, column, "is not valid " + charset + "; save the file as UTF-8");
        }
    }

    private static Charset charsetOf(byte[] bytes) {
        try (BOMInputStream in = BOMInputStream.builder()
                .setByteArray(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            return Charsets.toCharset(in.getBOMCharsetName(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A file that was converted to Windows's line endings twice has two carriage returns. */
    private static String plain(String name, String text) {
        if (text.indexOf(0) >= 0) {
            throw new BadInputException(name + ": is not a text file, or is UTF-16 without a byte order mark");
        }
        return text.replaceFirst("^\uFEFF+", "").replaceAll("\r(?:\r?\n)?", "\n");
    }
}
