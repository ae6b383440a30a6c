/**
 * Internal. Results from any number of files and sweeps, merged and put in order for a report.
 *
 * <p>A {@link io.tuplock.internal.report.findings.Panel} holds all that is known of one workload on one engine, so that
 * measured and modelled figures never meet. Its axes are found from the settings in which its comparisons differ, which
 * lets a sweep, a study and a few separate runs all be drawn in the same way.
 */
@NullMarked
package io.tuplock.internal.report.findings;

import org.jspecify.annotations.NullMarked;
