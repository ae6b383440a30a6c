package io.tuplock.internal.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Every command and flag is a promise. A line may be added to the list, but none that was released may go. */
class OfferedCommandsTest {
    private static final Path LIST = Path.of("src/test/resources/commands.txt");
    private static final Path FOUND = Path.of("target/commands.txt");

    @Test
    void theCommandsAndFlagsAreThoseListed() throws IOException {
        Files.writeString(FOUND, describe(new CommandLine(Tuplock.class).getCommandSpec()));

        assertThat(FOUND)
                .as("if the change is meant, copy %s to %s", FOUND, LIST)
                .hasSameTextualContentAs(LIST);
    }

    private static String describe(CommandSpec command) {
        Stream<String> arguments = command.args().stream()
                .filter(argument -> !argument.inherited())
                .map(argument -> "  " + describe(argument) + "\n")
                .sorted();
        Stream<String> below = command.subcommands().values().stream().map(each -> describe(each.getCommandSpec()));
        return command.qualifiedName() + "\n" + Stream.concat(arguments, below).collect(joining());
    }

    private static String describe(ArgSpec argument) {
        String names = argument instanceof OptionSpec option ? String.join(" ", option.names()) : "(words)";
        return names + " [" + argument.arity() + "]" + (argument.required() ? " required" : "")
                + (argument.hidden() ? " hidden" : "");
    }
}
