package io.tuplock.internal.fuzz;

import io.tuplock.internal.io.BadInputException;
import java.io.IOException;
import java.util.List;

/** One parser, and what consumes its output. */
interface Target {
    /** The name that messages give the input. */
    String FILE = "input";

    List<byte[]> seeds();

    /** Returns, or throws {@link BadInputException}. Anything else is a finding. */
    void accept(byte[] input) throws IOException;
}
