package io.tuplock.internal.sql.client;

/** A statement with its parameters' values, its table locks and, for a SELECT, its snapshot. */
public interface SqlPortal extends AutoCloseable {
    /** False once it is closed, or the (sub)transaction that bound it has ended and been left. */
    boolean exists();

    /**
     * Execute. A SELECT makes only the rows that are asked for; anything else runs whole, and keeps its rows.
     *
     * @param maxRows how many rows to send, or all if it is not positive
     * @return whether it stopped at {@code maxRows}, and so did not complete
     */
    boolean execute(int maxRows, ResultSink sink);

    @Override
    void close();
}
