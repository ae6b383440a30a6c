package io.tuplock.internal.threads;

/** Threads that do not keep the JVM alive, so that a backend which never wakes cannot stop a command from ending. */
public final class Daemons {
    private Daemons() {}

    /** The thread is not yet started. */
    public static Thread thread(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        return thread;
    }
}
