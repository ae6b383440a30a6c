package io.tuplock.internal.measure;

import io.tuplock.internal.threads.Daemons;
import io.tuplock.internal.workload.CheckFailedException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has a run made on another thread, and gives up on one that is stuck. That thread is left behind, as a daemon. */
final class Watchdog {
    /** It is spent in looks, so that a process which was suspended is not taken for a stuck one. */
    static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final int LOOKS = 10;
    private static final Pattern LIBRARIES = Pattern.compile("(java|jdk|sun|org|picocli)\\..*");

    private final long nanosBetweenLooks;
    private volatile @Nullable VariantTurn turn;
    private volatile boolean abandoned;
    private List<Object> lastSeen = List.of();
    private int quietLooks;

    Watchdog(Duration patience) {
        nanosBetweenLooks = patience.toNanos() / LOOKS;
    }

    /** The innermost frame that is neither tuplock's nor a library's. */
    static Optional<StackTraceElement> usersFrame(StackTraceElement[] frames) {
        return outsideLibraries(frames).filter(frame -> !isOurs(frame)).findFirst();
    }

    /** @throws CheckFailedException if no transaction ends, and either the variant's code or a wait is to blame */
    <T> T watch(Callable<T> work) throws InterruptedException {
        FutureTask<T> task = new FutureTask<>(work);
        Daemons.thread("run", task).start();
        try {
            while (true) {
                try {
                    return task.get(nanosBetweenLooks, TimeUnit.NANOSECONDS);
                } catch (TimeoutException e) {
                    look();
                }
            }
        } catch (ExecutionException e) {
            throw Failures.unwrap(e);
        } finally {
            abandoned = true;
            Optional.ofNullable(turn).ifPresent(VariantTurn::abandon);
        }
    }

    /** Called by the work. It ends that work, if nobody waits for it any longer. */
    void during(VariantTurn next, Consumer<VariantTurn> body) {
        turn = next;
        if (abandoned) {
            next.abandon();
        }
        body.accept(next);
        turn = null;
        if (abandoned) {
            throw new CancellationException();
        }
    }

    private void look() {
        VariantTurn current = turn;
        List<Object> seen = current == null ? List.of() : List.of(current, current.tries());
        boolean isQuiet = seen.equals(lastSeen);
        lastSeen = seen;
        Optional<String> trouble = current != null && isQuiet ? troubleWith(current) : Optional.empty();
        quietLooks = trouble.isEmpty() ? 0 : quietLooks + 1;
        if (current != null && quietLooks >= lookLimit(current)) {
            throw new CheckFailedException(trouble.orElseThrow());
        }
    }

    /** A deadlock is not looked for until its timeout has passed. */
    private long lookLimit(VariantTurn current) {
        Duration timeout = current.spec().conditions().limits().deadlockTimeout();
        return LOOKS + (current.allWaitForOthers() ? timeout.toNanos() / nanosBetweenLooks : 0);
    }

    private static Optional<String> troubleWith(VariantTurn current) {
        if (current.allWaitForOthers()) {
            return Optional.of("it stalled, with every backend waiting.\n"
                    + current.engine().describeWaits());
        }
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(thread -> Stream.of(thread.getValue()).anyMatch(Watchdog::isAClients))
                .filter(thread -> isBusyOrBlockedOutside(thread.getKey(), thread.getValue()))
                .flatMap(thread -> usersFrame(thread.getValue()).stream())
                .findFirst()
                .map(frame -> "no transaction has ended for " + PATIENCE.toSeconds() + " s, and a backend is in "
                        + frame + "; does the variant loop, or block outside its VariantRuntime?");
    }

    /** A continuation that has been resumed shows only its newest frames, on top of those of the turn that runs it. */
    private static boolean isAClients(StackTraceElement frame) {
        return frame.getClassName().equals(Driver.class.getName())
                || frame.getClassName().equals(VariantTurn.class.getName());
    }

    /** A backend that sleeps in tuplock's own code is waiting its turn, whoever called that. */
    private static boolean isBusyOrBlockedOutside(Thread thread, StackTraceElement[] frames) {
        return thread.getState() == Thread.State.RUNNABLE
                || outsideLibraries(frames).limit(1).noneMatch(Watchdog::isOurs);
    }

    private static Stream<StackTraceElement> outsideLibraries(StackTraceElement[] frames) {
        return Stream.of(frames)
                .filter(frame -> !LIBRARIES.matcher(frame.getClassName()).matches());
    }

    private static boolean isOurs(StackTraceElement frame) {
        return frame.getClassName().startsWith("io.tuplock.");
    }
}
