package io.tuplock.internal.tuple;

/** A statement's conditions on one row. It runs with the page pinned but not locked, so it may wait or throw. */
@FunctionalInterface
public interface TupleFilter {
    TupleFilter ALL = tuple -> true;

    boolean test(HeapTuple tuple);
}
