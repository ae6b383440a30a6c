/**
 * Internal. SQL's data types: their names, text and binary forms, order, casts and arithmetic.
 *
 * <p>A value is a plain Java object and does not know its type: a {@code Long} may be a bigint, a time or a timestamp.
 * {@link io.tuplock.internal.sql.type.TypeId} says which class stands for which type. SQL's NULL is Java's, and is the
 * caller's business: no method here takes or returns it, except as an array's element or a stored column.
 *
 * <p>Each family of types has a codec, which holds what PostgreSQL calls its input, output, receive and send
 * functions. Output and send append to a {@link io.tuplock.internal.sql.type.ByteSink}, so a caller chooses between
 * handing over its send buffer and handing over a temporary. The bytes are PostgreSQL's, with the time zone UTC, the
 * date style ISO, the encoding UTF-8 and the collation C.
 */
@NullMarked
package io.tuplock.internal.sql.type;

import org.jspecify.annotations.NullMarked;
