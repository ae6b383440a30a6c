package io.tuplock.internal.sql.ast;

/** DO, with its PL/pgSQL text. */
public record AnonymousBlock(String source) implements Stmt {}
