/**
 * Internal. What a comparison found, as plain records, and the files that hold them.
 *
 * <p>{@link io.tuplock.internal.results.Results} holds one {@link io.tuplock.internal.results.Result} for each engine,
 * workload and variant, and that holds every {@link io.tuplock.internal.results.Run} it sums up, so any pair can be
 * compared later. The records' components are the JSON's fields: renaming one changes the file format.
 */
@NullMarked
package io.tuplock.internal.results;

import org.jspecify.annotations.NullMarked;
