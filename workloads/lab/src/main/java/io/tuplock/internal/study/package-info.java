/** Internal. The published experiment on the update path: its plan, and what the runs say of its findings. */
@NullMarked
package io.tuplock.internal.study;

import org.jspecify.annotations.NullMarked;
