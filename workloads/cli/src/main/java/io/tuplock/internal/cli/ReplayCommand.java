package io.tuplock.internal.cli;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.TextFiles;
import io.tuplock.internal.judge.Fault;
import io.tuplock.internal.plugin.VariantName;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.verify.Finding;
import io.tuplock.internal.verify.HangException;
import io.tuplock.internal.verify.Replay;
import io.tuplock.internal.verify.ScheduleFile;
import io.tuplock.variant.Variants;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "replay",
        description = "Run a schedule that verify saved, and show it step by step.",
        footer = {
            "",
            "The exit status is 1 while the fault is there.",
            "",
            "Examples:",
            "  tuplock replay my-idea-update-update.schedule --variant MyIdea.java",
            "  tuplock replay my-idea-update-update.schedule --variant master",
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the spec and the file.
final class ReplayCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A .schedule file.")
    private Path file;

    @Option(
            names = "--variant",
            paramLabel = "VARIANT",
            description = "The variant to run. A .java file or a .jar runs only if you name it here.")
    private @Nullable String variant;

    @Override
    public Integer call() {
        ScheduleFile saved = ScheduleFile.parse(file.toString(), TextFiles.read(file));
        String typed = variant != null ? variant : unlessCode(saved.variant());
        Finding finding = saved.finding();
        PrintWriter out = spec.commandLine().getOut();
        try {
            Replay replay = Replay.of(finding, Variants.factory(typed));
            out.println(finding.scenario().name() + ", under "
                    + Variants.create(typed).name() + ":\n\n" + replay.story());
            if (!replay.exact()) {
                out.println(
                        "This run takes other steps than the saved one did, so it followed the turns only as far as it could.");
            }
            out.println(replay.fault()
                    .map(Fault::headline)
                    .orElse("No fault in this schedule. It was saved for: " + finding.fault()));
            return replay.fault().isPresent() ? ExitStatus.FAULT : ExitStatus.DONE;
        } catch (HangException e) {
            out.println("FAULT: " + e.getMessage());
            return ExitStatus.FAULT;
        }
    }

    /** A schedule may come from anybody, and a variant's file runs with the user's rights. */
    private String unlessCode(String named) {
        if (isPath(named)) {
            throw new BadInputException(file + " was saved under the code in " + named
                    + ", and replay runs only code that you name. If you trust it: "
                    + commandFor(file, file.resolveSibling(named).toString()));
        }
        return named;
    }

    /** The command that replays a schedule under the variant that it was saved for. */
    static String commandFor(Path schedule, String variant) {
        return Results.commandLine(
                isPath(variant)
                        ? List.of("replay", schedule.toString(), "--variant", variant)
                        : List.of("replay", schedule.toString()));
    }

    /** A schedule names a variant's file by the way from its own folder, so that the two can move together. */
    static String asSeenFrom(Path schedule, String variant) {
        VariantName name = VariantName.parse(variant);
        if (!name.isFile() || Path.of(name.source()).isAbsolute()) {
            return variant.strip();
        }
        Path folder =
                Objects.requireNonNull(schedule.toAbsolutePath().normalize().getParent());
        Path path = Path.of(name.source()).toAbsolutePath().normalize();
        return name.withSource(folder.relativize(path).toString()).toString();
    }

    private static boolean isPath(String variant) {
        return variant.strip().matches("(?is).*\\.(java|jar)\\b.*");
    }
}
