package io.tuplock.internal.table;

/** Whether changes to a table and its indexes go to the write-ahead log, like relpersistence. */
public enum Persistence {
    LOGGED,
    UNLOGGED
}
