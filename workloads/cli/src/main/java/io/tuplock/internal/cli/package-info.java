/**
 * Internal. The command line: one class per command, which parses, calls the module that does the work, and prints.
 *
 * <p>A command returns an {@link io.tuplock.internal.cli.ExitStatus}, and reports the user's mistakes by throwing
 * {@link io.tuplock.internal.io.BadInputException}. It writes results to its command line's {@code getOut()} and
 * progress to {@code getErr()}, never to {@code System.out}, so that tests can run it in their own JVM.
 */
@NullMarked
package io.tuplock.internal.cli;

import org.jspecify.annotations.NullMarked;
