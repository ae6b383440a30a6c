/**
 * For jcstress tests of a variant: a {@linkplain io.tuplock.lab.jcstress.RaceFixture database that checks itself}, and a
 * {@linkplain io.tuplock.lab.jcstress.RaceRunner runner} that fails a test whose actors never met. The project that uses
 * it brings its own jcstress.
 */
@NullMarked
package io.tuplock.lab.jcstress;

import org.jspecify.annotations.NullMarked;
