package io.tuplock.internal.pgbench.expression;

import io.tuplock.internal.io.BadInputException;

/** A place in a user's file. Lines and columns count from 1, columns in code points. */
public record Place(String file, int line, int column) {
    /** Where we are after reading {@code text} from here. */
    public Place after(String text) {
        int lastLine = text.lastIndexOf('\n') + 1;
        int width = text.codePointCount(lastLine, text.length());
        int breaks = (int) text.chars().filter(c -> c == '\n').count();
        return new Place(file, line + breaks, breaks == 0 ? column + width : 1 + width);
    }

    public BadInputException error(String cause) {
        return BadInputException.at(file, line, column, cause);
    }
}
