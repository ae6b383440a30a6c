package io.tuplock.internal.sql.function;

import io.tuplock.internal.sql.type.SqlType;
import java.util.List;

/** A function for arguments of particular types. */
public interface Signature {
    String name();

    List<SqlType> parameters();

    /** One of PostgreSQL's overloads of a function that tuplock has only in other forms. */
    record LeftOut(String name, List<SqlType> parameters) implements Signature {}
}
