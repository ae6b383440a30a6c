/**
 * Internal. Says whether what the clients saw in one run is right, without comparing it with another run.
 *
 * <p>Whatever its SQL, a statement scans with a snapshot, and then asks to lock or change some of the rows that it
 * found. A variant has a say only in the second part. So if every such request got an answer that PostgreSQL's rules
 * allow, the statement's result is right too. The {@link io.tuplock.internal.judge.Reference} is those rules. It has no
 * pages, headers or queues: a row is a list of versions and a list of claims. It follows the order in which the variant
 * granted each row, and so accepts any order of service, and nothing else.
 *
 * <p>The {@link io.tuplock.internal.judge.Judge} tells the reference what the executor did. {@link
 * io.tuplock.internal.judge.Waits} and {@link io.tuplock.internal.judge.ErrorReasons} ask it whether a wait or an error had
 * a reason.
 */
@NullMarked
package io.tuplock.internal.judge;

import org.jspecify.annotations.NullMarked;
