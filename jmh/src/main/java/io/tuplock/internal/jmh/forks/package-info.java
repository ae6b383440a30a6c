/**
 * Internal. JMH's forks as the arms of a comparison. A fork is one run, since the iterations in one JVM share its
 * compiled code and are not independent.
 */
@NullMarked
package io.tuplock.internal.jmh.forks;

import org.jspecify.annotations.NullMarked;
