/**
 * Internal. From an analysed query to the nodes that run it.
 *
 * <p>The plan decides which rows a statement locks, and in which order. So this package makes PostgreSQL's choices, on
 * PostgreSQL's estimates and in its units of cost, whatever would be fastest here. {@link
 * io.tuplock.internal.sql.optimizer.Flattener} turns subqueries into joins, {@link
 * io.tuplock.internal.sql.optimizer.JoinProblem} says where each condition may be tested, {@link
 * io.tuplock.internal.sql.optimizer.JoinSearch} orders the joins, and {@link
 * io.tuplock.internal.sql.optimizer.BlockPlanner} adds what follows them.
 *
 * <p>Estimates can be off. Every path therefore carries a {@link io.tuplock.internal.sql.optimizer.LockFootprint}, and one
 * that costs nearly the same as the best but would lock differently is kept as another plan of the statement.
 */
@NullMarked
package io.tuplock.internal.sql.optimizer;

import org.jspecify.annotations.NullMarked;
