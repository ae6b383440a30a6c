/**
 * Runs a JUnit 5 test under {@linkplain io.tuplock.lab.junit.EveryVariant every variant}, under {@linkplain
 * io.tuplock.lab.junit.EverySchedule every schedule}, or both. The project that uses it brings its own JUnit.
 */
@NullMarked
package io.tuplock.lab.junit;

import org.jspecify.annotations.NullMarked;
