package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.expr.Expr;

/** One key of an order in which rows are wanted. */
public record OrderKey(Expr value, boolean descending, boolean nullsFirst) {}
