package io.tuplock.internal.sql.type;

/** A value of type regclass: a relation's OID, and the name that prints for it. */
public record RegClass(long oid, String name) {
    /** An OID that names no known relation, and so prints as a number. */
    public static RegClass unnamed(long oid) {
        return new RegClass(oid, oid == 0 ? "-" : Long.toString(oid));
    }
}
