package io.tuplock.internal.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.results.ResultsJson;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.threads.Daemons;
import io.tuplock.internal.workload.CheckFailedException;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A run in a JVM of its own, so that no variant inherits another's JIT profile. The spec goes down the child's standard
 * input, and the reply comes back in a file, which nothing that a variant or the JVM prints can spoil.
 */
final class Fork {
    /** The exit statuses of a JVM that got SIGINT or SIGTERM. Ctrl-C reaches the child as soon as it reaches us. */
    private static final Set<Integer> SIGNALLED = Set.of(130, 143);

    /** Exactly one of the last three is there. */
    record Reply(
            int formatVersion,
            @Nullable Run run,
            @Nullable String badInput,
            @Nullable String fault) {}

    private record Request(ThreadsTarget target, RunSpec spec) implements Serializable {}

    private Fork() {}

    /** Waits for the run. An interrupt ends the child too. */
    static Run run(ThreadsTarget target, RunSpec spec) throws InterruptedException {
        spec.variant().requireRepeatableInFork();
        try {
            Path folder = Files.createTempDirectory("tuplock");
            Path reply = folder.resolve("reply.json");
            Path log = folder.resolve("log");
            try {
                int status = await(start(reply, log), new Request(target, spec));
                if (SIGNALLED.contains(status)) {
                    throw new InterruptedException();
                }
                System.err.print(new String(Files.readAllBytes(log), UTF_8));
                if (status != 0) {
                    throw new CheckFailedException(
                            "the JVM that ran " + spec.variant().name() + " ended with status " + status);
                }
                return unwrap(ResultsJson.parse(reply.toString(), Files.readString(reply), Reply.class, 1));
            } finally {
                for (Path path : List.of(reply, log, folder)) {
                    Files.deleteIfExists(path);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Process start(Path reply, Path log) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.startsWith("-X") || option.startsWith("-D") || option.equals("-ea"))
                .forEach(command::add);
        command.add("--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED");
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Fork.class.getName(), reply.toString()));
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        // Its options are among ours already, and each child would announce them again.
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        return builder.start();
    }

    private static int await(Process child, Request request) throws InterruptedException {
        try {
            send(child, request);
            return child.waitFor();
        } finally {
            child.destroyForcibly().onExit().join();
        }
    }

    private static void send(Process child, Request request) {
        try {
            ObjectOutputStream input = new ObjectOutputStream(child.getOutputStream());
            input.writeObject(request);
            input.flush();
        } catch (ObjectStreamException e) {
            throw new UncheckedIOException(e);
        } catch (IOException e) {
            // The child has ended already. Its status and its log say why.
        }
    }

    private static Run unwrap(Reply reply) {
        if (reply.badInput() != null) {
            throw new BadInputException(reply.badInput());
        }
        if (reply.run() == null) {
            throw new CheckFailedException(String.valueOf(reply.fault()));
        }
        return reply.run();
    }

    /** The child. */
    public static void main(String[] args) throws IOException, ClassNotFoundException, InterruptedException {
        Locale.setDefault(Locale.ROOT);
        Request request = (Request) new ObjectInputStream(System.in).readObject();
        Daemons.thread("parent's end", Fork::exitWithParent).start();
        Reply reply;
        try {
            reply = new Reply(1, request.target().run(request.spec(), Pulse.NONE), null, null);
        } catch (BadInputException e) {
            reply = new Reply(1, null, e.getMessage(), null);
        } catch (CheckFailedException e) {
            reply = new Reply(1, null, null, e.getMessage());
        }
        Files.writeString(Path.of(args[0]), ResultsJson.format(reply));
        System.exit(0);
    }

    /** A parent that got SIGKILL had no chance to end us, but its end of our standard input has closed. */
    private static void exitWithParent() {
        try {
            System.in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            System.exit(1);
        }
    }
}
