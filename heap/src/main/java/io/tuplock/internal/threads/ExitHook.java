package io.tuplock.internal.threads;

/** While it is open, an action runs if the JVM is told to exit, as by Ctrl-C. */
public final class ExitHook implements AutoCloseable {
    private final Thread thread;

    public ExitHook(String name, Runnable action) {
        thread = new Thread(action, name);
        Runtime.getRuntime().addShutdownHook(thread);
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(thread);
        } catch (IllegalStateException exiting) {
            // Too late: the action has begun, and ends by itself.
        }
    }
}
