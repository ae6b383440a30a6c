package io.tuplock.internal.io;

/** The user's mistake. The command line prints the message as one line and exits with status 2. */
public class BadInputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** A mistake at a place in a file. Lines and columns count from 1. */
    public static BadInputException at(String file, int line, int column, String cause) {
        return new BadInputException(file + ":" + line + ":" + column + ": " + cause);
    }
}
