package io.tuplock.internal.cli;

import io.tuplock.internal.io.AtomicFiles;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.Resources;
import io.tuplock.internal.results.Results;
import io.tuplock.variant.Variants;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "new-variant",
        description = "Write a working variant of your own to start from.",
        footer = {"", "Examples:", "  tuplock new-variant MyIdea", "  tuplock new-variant ideas/short-cut"})
@SuppressWarnings("NullAway.Init") // Picocli sets the spec and the name.
final class NewVariantCommand implements Callable<Integer> {
    private static final String TEMPLATE = "variant.template";
    private static final Pattern WORD_BREAK = Pattern.compile("[-_ ]+|(?<=[a-z0-9])(?=[A-Z])");

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "NAME", description = "Such as MyIdea or my-idea. Both give MyIdea.java.")
    private Path typed;

    @Override
    public Integer call() throws IOException {
        String given = String.valueOf(typed.getFileName()).strip().replaceFirst("(?i)\\.java$", "");
        if (!given.matches("[A-Za-z][A-Za-z0-9_ -]{0,30}")) {
            throw new BadInputException(
                    "'" + given + "' will not do as a name: give up to 31 letters, digits and hyphens, a letter first");
        }
        List<String> words = WORD_BREAK.splitAsStream(given).toList();
        String name = String.join("-", words).toLowerCase(Locale.ROOT);
        String className = words.stream()
                .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
                .collect(Collectors.joining());
        String template = Resources.text(NewVariantCommand.class, TEMPLATE);
        boolean clashes = Pattern.compile("(?m)^import .*\\." + className + ";|[@ ]" + className + "(\\s+\\w+\\(|$)")
                .matcher(template)
                .find();
        if (clashes || isTaken(name)) {
            throw new BadInputException("the name '" + given + "' is taken: try My" + className);
        }
        Path file = typed.resolveSibling(className + ".java");
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new BadInputException(file + " already exists: choose another name, or remove it");
        }
        AtomicFiles.write(file, template.replace("$CLASS", className).replace("$NAME", name));

        PrintWriter out = spec.commandLine().getOut();
        out.println("Wrote " + file + ", which for now does what combined does. Change it, and then:");
        out.println("  " + Results.commandLine(List.of("verify", "--variant", file.toString())));
        out.println("  " + Results.commandLine(List.of("compare", "--variants", "combined," + file)));
        return ExitStatus.DONE;
    }

    private static boolean isTaken(String name) {
        try {
            Variants.factory(name);
            return true;
        } catch (BadInputException unknown) {
            return false;
        }
    }
}
