/**
 * Internal. Row versions, byte for byte as PostgreSQL stores them: a 23-byte header, a null bitmap if some column is
 * NULL, and then the columns, each at its alignment. Storage knows a column only as so many fixed bytes or as a
 * varlena, so a new type needs nothing here. Nothing is compressed or stored out of line.
 */
@NullMarked
package io.tuplock.internal.tuple;

import org.jspecify.annotations.NullMarked;
