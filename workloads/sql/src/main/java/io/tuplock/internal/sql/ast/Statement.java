package io.tuplock.internal.sql.ast;

/** Any statement. */
public sealed interface Statement permits Query, Definition, Utility, TransactionControl {}
