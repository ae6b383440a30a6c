package io.tuplock.internal.sql.client;

import io.tuplock.internal.sql.type.SqlType;

/** One column of a row description. */
public record ResultColumn(String name, SqlType type) {}
