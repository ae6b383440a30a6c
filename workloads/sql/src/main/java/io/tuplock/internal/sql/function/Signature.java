package io.tuplock.internal.sql.function;

import io.tuplock.internal.sql.type.SqlType;
import java.util.List;

/** What a call is matched against. */
public interface Signature {
    String name();

    List<SqlType> parameters();
}
