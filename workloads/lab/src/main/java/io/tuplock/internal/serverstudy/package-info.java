/**
 * Internal. Four experiments from pgsql-hackers on the path from rows to the client, measured against our own server.
 *
 * <p>A {@link io.tuplock.internal.serverstudy.Study} lists its cases, and each case its arms. An arm is a way to drive
 * a connection: it chooses one of the server's implementations with a setting that any client could use, and then
 * repeats a call. {@link io.tuplock.internal.serverstudy.StudyRunner} first checks that the arms of a case give the
 * same output, and then times them in short runs, shuffled within each round.
 */
@NullMarked
package io.tuplock.internal.serverstudy;

import org.jspecify.annotations.NullMarked;
