package io.tuplock.internal.coroutine;

/** Unwinds a coroutine whose group is closing. Code that catches it must throw it again. */
public final class Abandoned extends Error {
    private static final long serialVersionUID = 1;

    Abandoned() {
        super("the coroutine was abandoned", null, false, false);
    }
}
