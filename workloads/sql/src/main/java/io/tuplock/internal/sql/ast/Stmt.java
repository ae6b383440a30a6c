package io.tuplock.internal.sql.ast;

/** Any statement. */
public sealed interface Stmt permits Query, Definition, AnonymousBlock, Utility, TransactionControl {}
