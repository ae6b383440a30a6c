package io.tuplock.internal.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** While it is open, SIGINT and SIGTERM interrupt the thread that opened it, and wait for it to say what it has. */
final class CtrlC implements AutoCloseable {
    /** Drawing the charts of a report alone takes several seconds. */
    private static final int GRACE_SECONDS = 30;

    private final Thread worker = Thread.currentThread();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread hook = new Thread(this::interruptAndWait, "ctrl-c");

    private CtrlC() {}

    /** Runs a command's body, which returns its exit status. */
    static int during(IntSupplier body) {
        try (CtrlC handler = new CtrlC()) {
            Runtime.getRuntime().addShutdownHook(handler.hook);
            return body.getAsInt();
        }
    }

    @Override
    public void close() {
        closed.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and has just been let go.
        }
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
