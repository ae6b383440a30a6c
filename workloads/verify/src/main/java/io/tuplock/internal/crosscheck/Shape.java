package io.tuplock.internal.crosscheck;

import java.util.Locale;

/** The tables of a schedule. Each has a table {@code t (id, v)}, and puts different code between a row and its lock. */
enum Shape {
    NO_KEY("CREATE %1$s t (id int, v int);"),
    PRIMARY_KEY("CREATE %1$s t (id int PRIMARY KEY, v int);"),
    /** No update is HOT. */
    SECOND_INDEX("CREATE %1$s t (id int PRIMARY KEY, v int); CREATE INDEX ON t (v);"),
    FOREIGN_KEY("CREATE %1$s t (id int PRIMARY KEY, v int); CREATE %1$s c (n int, id int REFERENCES t);"),
    PARTITIONED("CREATE TABLE t (id int PRIMARY KEY, v int) PARTITION BY RANGE (id);"
            + " CREATE %1$s t1 PARTITION OF t FOR VALUES FROM (MINVALUE) TO (3);"
            + " CREATE %1$s t2 PARTITION OF t FOR VALUES FROM (3) TO (MAXVALUE);"),
    /** Five versions fill a page, so scans prune and updates move. That depends on what else the server is doing. */
    WIDE("CREATE %1$s t (id int PRIMARY KEY, v int, filler char(1500) DEFAULT '');");

    private final String create;

    Shape(String create) {
        this.create = create;
    }

    /** On a logged table a hint bit waits for the commit's WAL, and so depends on timing. */
    String create(boolean unlogged) {
        return String.format(Locale.ROOT, create, unlogged ? "UNLOGGED TABLE" : "TABLE");
    }

    /** The table whose first page is worth looking at. */
    String heap() {
        return this == PARTITIONED ? "t1" : "t";
    }
}
