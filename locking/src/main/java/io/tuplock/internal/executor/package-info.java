/**
 * Internal. What a statement does with each row that its scan has found: change it, or lock it.
 *
 * <p>The scan chose the row by an old snapshot, and somebody may have updated it since. At REPEATABLE READ that is an
 * error. At READ COMMITTED the statement locks the last version, tests its conditions again on that one alone, and if
 * they still hold goes on with it. PostgreSQL calls this EvalPlanQual. Which steps lead from the failed write to the
 * locked version is the variant's choice; {@link io.tuplock.internal.executor.ModifyTable} holds the loop around them.
 */
@NullMarked
package io.tuplock.internal.executor;

import org.jspecify.annotations.NullMarked;
