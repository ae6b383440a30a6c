package io.tuplock.lab;

import io.tuplock.internal.sql.client.PreparedSql;
import org.jspecify.annotations.Nullable;

/** A statement that a {@link SqlClient} has prepared. It runs in that client's session. */
public final class SqlStatement {
    private final Queries owner;
    private final PreparedSql prepared;

    SqlStatement(Queries owner, PreparedSql prepared) {
        this.owner = owner;
        this.prepared = prepared;
    }

    /** As {@link SqlClient#execute}. */
    public QueryResult execute(@Nullable Object... args) {
        return owner.execute(prepared.sql(), session -> prepared, args);
    }

    /** Its text. */
    @Override
    public String toString() {
        return prepared.sql();
    }
}
