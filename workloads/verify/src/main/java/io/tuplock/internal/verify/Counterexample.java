package io.tuplock.internal.verify;

import io.tuplock.internal.spec.Spec;
import java.util.Optional;

/**
 * The smallest run found that shows a fault, or answers a question.
 *
 * @param story the run, with a column for each session
 * @param spec one permutation that shows the same, unless that takes a switch inside a statement
 */
public record Counterexample(Finding finding, String story, Optional<Spec> spec) {}
