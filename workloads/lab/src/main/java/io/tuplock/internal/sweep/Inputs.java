package io.tuplock.internal.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tuplock.internal.io.TextFiles;
import io.tuplock.internal.options.ShellWords;
import java.io.File;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Fingerprints the files that a sweep reads, by their text, so that saving one again in another encoding changes nothing. */
public final class Inputs {
    private static final Set<String> OPTIONS =
            Set.of("--file", "--setup", "--costs", "--variants", "--baseline", "--arm");

    private Inputs() {}

    /** The SHA-256 of each, by its name. Options must have their long names. */
    public static Map<String, String> of(List<String> arguments, List<Axis> axes) {
        List<String> values = new ArrayList<>();
        for (int i = 1; i < arguments.size(); i++) {
            if (OPTIONS.contains(arguments.get(i - 1))) {
                values.add(arguments.get(i));
            }
        }
        axes.stream()
                .filter(axis -> OPTIONS.contains("--" + axis.name()))
                .forEach(axis -> values.addAll(axis.values()));
        Map<String, String> digests = new TreeMap<>();
        values.stream()
                .flatMap(Inputs::possibleFiles)
                .filter(name -> new File(name).isFile())
                .forEach(name -> digests.put(name, sha256(TextFiles.read(Path.of(name)))));
        return digests;
    }

    /** A value may be a file, a file with a weight or parameters, a list of files and names, or an arm's options. */
    private static Stream<String> possibleFiles(String value) {
        Stream<String> words = value.contains(": --")
                ? ShellWords.split(value.substring(value.indexOf(": --") + 1)).stream()
                : Stream.of(value);
        return words.flatMap(word -> Stream.concat(Stream.of(word), Arrays.stream(word.split(",", -1))))
                .flatMap(word -> Stream.of(word, word.replaceFirst("(@\\d+|:[^:]*=[^:]*)$", "")))
                .filter(name -> !name.endsWith(".jar"));
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
