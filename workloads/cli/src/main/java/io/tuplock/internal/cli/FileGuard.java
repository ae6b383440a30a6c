package io.tuplock.internal.cli;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.io.AtomicFiles;
import io.tuplock.internal.io.BadInputException;
import java.io.File;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Refuses, before any command runs, an output that is also an input or another output.
 *
 * <p>The outputs are the options marked {@link Writes}. Inputs need no mark, since a forgotten one would lose a file:
 * whatever file another argument mentions is taken for one, as in {@code a.sql@2}, {@code master,A.java} or
 * {@code costs=a.csv}.
 */
final class FileGuard {
    /** A command that reads files which its arguments do not mention. */
    interface ReadsMore {
        Stream<Path> unmentionedInputs();
    }

    static final String SWEEP_FILES = "sweep\\.json|point-\\d+\\.json";

    /** What commands read from a folder: specs, their expected output, and results. */
    private static final String READ_FROM_FOLDERS = "(?i).*\\.(spec|out|json)";

    private static final String SEPARATORS = "(?<=[,=@#: ])|(?=[,=@#: ])";
    /** How many of those, and words between them, one file's name may hold within a longer argument. */
    private static final int LONGEST_NAME = 15;

    /** @param inside empty for a file; see {@link Writes#inside} */
    private record Output(String option, Path typed, Path real, String inside) {
        boolean changes(Path file) {
            return real.equals(file) || (real.equals(file.getParent()) && isCalled(file, inside));
        }
    }

    private FileGuard() {}

    static void check(CommandSpec command) {
        List<Output> outputs = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (ArgSpec argument : command.args()) {
            Writes mark = argument.userObject() instanceof Field field ? field.getAnnotation(Writes.class) : null;
            if (mark == null) {
                others.addAll(argument.originalStringValues());
            } else if (!argument.originalStringValues().isEmpty()) {
                outputs.addAll(outputsOf(argument, mark));
            }
        }
        if (outputs.isEmpty()) {
            return;
        }
        outputs.forEach(output -> spareOtherOutputs(output, outputs));
        Stream<Path> unmentioned =
                command.userObject() instanceof ReadsMore reader ? reader.unmentionedInputs() : Stream.empty();
        Stream.concat(others.stream().flatMap(FileGuard::mentionedIn), unmentioned)
                .filter(Files::exists)
                .forEach(input -> outputs.forEach(output -> spare(input, output)));
    }

    private static List<Output> outputsOf(ArgSpec argument, Writes mark) {
        String option = argument instanceof OptionSpec named ? LabOptions.nameOf(named) : argument.paramLabel();
        Object given = argument.getValue();
        String value = String.valueOf(given);
        return Stream.concat(Stream.of(""), Stream.of(mark.also()))
                .filter(suffix -> !value.equals("-"))
                .map(suffix -> Path.of(value + suffix))
                .map(file -> new Output(option, file, AtomicFiles.realPath(file), mark.inside()))
                .toList();
    }

    private static void spareOtherOutputs(Output output, List<Output> all) {
        for (Output other : all) {
            if (!other.option.equals(output.option) && other.changes(output.real)) {
                throw new BadInputException(
                        "two outputs would go to " + output.typed + ": " + output.option + " and " + other.option);
            }
        }
    }

    private static void spare(Path input, Output output) {
        Path real = AtomicFiles.realPath(input);
        boolean isRead = Files.isDirectory(real)
                ? output.inside.isEmpty() && output.real.startsWith(real) && isReadFromAFolder(output.real)
                : Files.isRegularFile(real) && output.changes(real);
        if (isRead) {
            throw new BadInputException(output.option + " would overwrite "
                    + (output.inside.isEmpty() ? output.typed : input) + ", which this command reads");
        }
    }

    /** A sweep's files count even before they are there, since its shards may still be running. */
    private static boolean isReadFromAFolder(Path file) {
        return isCalled(file, Files.exists(file) ? READ_FROM_FOLDERS : SWEEP_FILES);
    }

    private static Stream<Path> mentionedIn(String argument) {
        Stream.Builder<Path> files = Stream.builder();
        if (new File(argument).isDirectory() || new File(argument).isFile()) {
            files.add(Path.of(argument));
        }
        String[] pieces = argument.split(SEPARATORS, -1);
        for (int first = 0; first < pieces.length; first++) {
            StringBuilder name = new StringBuilder();
            for (int last = first; last < Math.min(pieces.length, first + LONGEST_NAME); last++) {
                name.append(pieces[last]);
                if (new File(name.toString()).isFile()) {
                    files.add(Path.of(name.toString()));
                } else if (CostProfile.NATIVE.contentEquals(name)) {
                    files.add(CostProfile.nativeFile());
                }
            }
        }
        return files.build();
    }

    private static boolean isCalled(Path file, String pattern) {
        return String.valueOf(file.getFileName()).matches(pattern);
    }
}
