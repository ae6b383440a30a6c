/**
 * Internal. The file format of PostgreSQL's isolationtester.
 *
 * <p>A spec names some sessions, gives each a list of SQL steps, and lists the orders in which to send them. This
 * package reads and writes such files and knows nothing of SQL or of the engine: a step's text stays text.
 */
@NullMarked
package io.tuplock.internal.spec;

import org.jspecify.annotations.NullMarked;
