/**
 * Internal, and for tests alone. What the fuzz tests share.
 *
 * <p>A parser that accepts nonsense only moves the crash elsewhere, so each fuzz test goes on to use what was
 * accepted. It lets pass only the errors that are worded for users.
 */
@NullMarked
package io.tuplock.internal.testkit;

import org.jspecify.annotations.NullMarked;
