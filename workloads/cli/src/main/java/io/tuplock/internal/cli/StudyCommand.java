package io.tuplock.internal.cli;

import picocli.CommandLine.Command;

/** Holds the packaged comparisons, each a command of its own. */
@Command(
        name = "study",
        description = "Run one of the packaged comparisons.",
        synopsisSubcommandLabel = "NAME",
        commandListHeading = "Studies:%n",
        subcommands = {
            LockInUpdateCommand.class,
            HotRowCommand.class,
            ValidateCommand.class,
            ManyCoresCommand.class,
            PostgresBugsCommand.class,
            ServerStudyCommand.OfPrinttup.class,
            ServerStudyCommand.OfCopyBinary.class,
            ServerStudyCommand.OfPartitionLocks.class,
            ServerStudyCommand.OfBatchSelect.class,
        })
final class StudyCommand {}
