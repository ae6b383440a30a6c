package io.tuplock.internal.postgres;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.threads.ExitHook;
import java.util.UUID;

/** A database of our own on the user's server. It is dropped on closing, and on Ctrl-C. */
public final class ScratchDatabase implements AutoCloseable {
    /** Runs a command in another database of the same server, and throws {@link BadInputException} if that fails. */
    @FunctionalInterface
    public interface Admin {
        void execute(String sql) throws InterruptedException;
    }

    private final Admin admin;
    private final String name;
    private final ExitHook dropAtExit;
    private boolean exists;

    /** The name of the command becomes part of the database's. */
    public ScratchDatabase(String command, Admin admin) throws InterruptedException {
        this.admin = admin;
        name = "tuplock_" + command + "_" + UUID.randomUUID().toString().substring(0, 8);
        // Before it is made, since no hook can be added once Ctrl-C has been pressed.
        try {
            dropAtExit = new ExitHook("drop " + name, () -> drop(true));
        } catch (IllegalStateException exiting) {
            throw new InterruptedException();
        }
        try {
            create();
        } catch (InterruptedException | RuntimeException e) {
            dropAtExit.close();
            throw e;
        }
    }

    private synchronized void create() throws InterruptedException {
        // A client that Ctrl-C ends may fail though the server has made it.
        exists = true;
        try {
            admin.execute("CREATE DATABASE " + name + " TEMPLATE template0");
        } catch (InterruptedException | BadInputException e) {
            drop(e instanceof InterruptedException);
            throw e;
        }
    }

    public String name() {
        return name;
    }

    @Override
    public void close() {
        drop(true);
        dropAtExit.close();
    }

    /** A failure is only told, so that it does not take the place of the command's result. */
    private synchronized void drop(boolean tellsFailure) {
        if (!exists) {
            return;
        }
        boolean interrupted = Thread.interrupted();
        try {
            admin.execute("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)");
            exists = false;
        } catch (BadInputException | InterruptedException e) {
            interrupted |= e instanceof InterruptedException;
            if (tellsFailure) {
                System.err.println("tuplock: please drop the scratch database " + name + ": " + e.getMessage());
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
