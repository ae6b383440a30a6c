package io.tuplock.internal.cli;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.servers.Conninfo;
import io.tuplock.internal.workload.CheckFailedException;
import io.tuplock.model.TuplockException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns what a command threw into one line and an exit status. Only a bug gets a stack trace. */
final class ErrorHandler {
    /** The SQLSTATE classes of a database that has run out of something, or is asked for more than its limits. */
    private static final List<String> LIMIT_CLASSES = List.of("53", "54");

    private ErrorHandler() {}

    static int report(Throwable failure, PrintWriter err) {
        if (failure instanceof UnmatchedArgumentException unmatched) {
            return refuse(describe(unmatched), err);
        } else if (failure instanceof ParameterException mistake) {
            return refuse(describe(mistake), err);
        } else if (failure instanceof BadInputException || failure instanceof InvalidPathException) {
            return refuse(String.valueOf(failure.getMessage()), err);
        } else if (failure instanceof TuplockException e
                && LIMIT_CLASSES.stream().anyMatch(e.sqlState()::startsWith)) {
            return refuse(e.getMessage() + e.hint().map(hint -> ". " + hint).orElse(""), err);
        } else if (failure instanceof CheckFailedException) {
            err.println("tuplock: " + failure.getMessage());
            return ExitStatus.FAULT;
        } else if (failure instanceof OutOfMemoryError) {
            return refuse("out of memory: ask for less, or give Java more with TUPLOCK_JAVA_OPTS=-Xmx4g", err);
        }
        err.println("tuplock: unexpected failure: " + failure);
        failure.printStackTrace(err);
        return ExitStatus.FAULT;
    }

    private static int refuse(String cause, PrintWriter err) {
        err.println("tuplock: " + Conninfo.scrubbed(cause));
        return ExitStatus.BAD_INPUT;
    }

    private static String describe(UnmatchedArgumentException mistake) {
        CommandLine command = mistake.getCommandLine();
        String argument =
                mistake.getUnmatched().isEmpty() ? "" : mistake.getUnmatched().get(0);
        if (!mistake.isUnknownOption() && !command.getSubcommands().isEmpty()) {
            String kind = command.getCommand() instanceof StudyCommand ? "study" : "command";
            return "unknown " + kind + " '" + argument + "': choose from "
                    + String.join(", ", command.getSubcommands().keySet());
        }
        if (command.getCommandSpec().findOption("--builtin") != null && IdleOptions.isRefused(argument)) {
            return "pgbench's option " + argument.replaceFirst("=.*", "") + " is not supported";
        }
        String kind = mistake.isUnknownOption() ? "unknown option '" : "unexpected argument '";
        List<String> similar = mistake.getSuggestions();
        return kind + argument + "': "
                + (similar.isEmpty() ? "" : "did you mean " + String.join(" or ", similar) + "? Otherwise ")
                + "see " + command.getCommandSpec().qualifiedName() + " --help";
    }

    /** Rewords picocli's messages, which speak of Java's types and exceptions. */
    static String describe(ParameterException mistake) {
        return String.valueOf(mistake.getMessage())
                .replaceFirst("^Error: ", "")
                .replaceFirst("^Invalid value for option '([^']*)'( \\([^)]*\\))?", "$1")
                .replaceFirst("cannot convert '.*' to \\w+ \\([\\w.]+Exception: (.*)\\)$", "$1")
                .replaceFirst("is not an? (int|long)$", "is not a whole number, or is too large")
                .replaceFirst("is not a double$", "is not a number")
                .replace('\n', ' ');
    }
}
