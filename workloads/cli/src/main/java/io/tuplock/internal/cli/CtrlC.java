package io.tuplock.internal.cli;

import io.tuplock.internal.threads.ExitHook;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** While it is open, SIGINT and SIGTERM interrupt the thread that opened it, and wait for it to say what it has. */
final class CtrlC implements AutoCloseable {
    /** Drawing the charts of a report alone takes several seconds. */
    private static final int GRACE_SECONDS = 30;

    private final Thread worker = Thread.currentThread();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final ExitHook hook = new ExitHook("ctrl-c", this::interruptAndWait);

    private CtrlC() {}

    /** Runs a command's body, which returns its exit status. */
    static int during(IntSupplier body) {
        CtrlC handler = new CtrlC();
        try (handler) {
            return body.getAsInt();
        }
    }

    @Override
    public void close() {
        closed.countDown();
        hook.close();
    }

    private void interruptAndWait() {
        worker.interrupt();
        try {
            closed.await(GRACE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
