package io.tuplock.internal.sql.type;

import java.util.function.BinaryOperator;

/** An operator as resolved: its operands are cast to {@code left} and {@code right} before the function sees them. */
public record Operator(SqlType left, SqlType right, SqlType result, BinaryOperator<Object> function) {}
