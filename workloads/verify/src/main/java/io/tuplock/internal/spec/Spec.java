package io.tuplock.internal.spec;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * An isolationtester spec. SQL is kept as it is echoed: newlines stay, and the blanks next to its braces are gone.
 *
 * @param permutations those that the file lists; see {@link Permutations} for those that run
 */
public record Spec(
        List<String> setup, Optional<String> teardown, List<Session> sessions, List<Permutation> permutations) {

    public record Session(String name, Optional<String> setup, List<Step> steps, Optional<String> teardown) {}

    /** One query of the session at index {@code session}. Its name is unique in the spec. */
    public record Step(String name, int session, String sql) {}

    public record Permutation(List<Entry> entries) {
        /** The steps in this order, without markers. */
        public static Permutation of(List<Step> steps) {
            return new Permutation(
                    steps.stream().map(step -> new Entry(step, List.of())).toList());
        }

        /** The steps' names, with a space between them. */
        public String names() {
            return entries.stream().map(entry -> entry.step().name()).collect(Collectors.joining(" "));
        }
    }

    /** A step's place in a permutation. */
    public record Entry(Step step, List<Marker> markers) {}

    /** Delays the report of a step, never its launch. */
    public sealed interface Marker {
        /** {@code (*)}: report the step as waiting as soon as it is sent. */
        record Waiting() implements Marker {}

        /** {@code (other)}: do not report the step as complete while the other is unfinished. */
        record After(Step other) implements Marker {}

        /** {@code (other notices n)}: hold the step until the other's session has sent that many more notices. */
        record Notices(Step other, int count) implements Marker {}
    }

    public Spec withPermutations(List<Permutation> others) {
        return new Spec(setup, teardown, sessions, others);
    }

    /** The steps that no permutation sends. */
    public List<Step> unusedSteps() {
        if (permutations.isEmpty()) {
            return List.of();
        }
        Set<String> used = permutations.stream()
                .flatMap(permutation -> permutation.entries().stream())
                .map(entry -> entry.step().name())
                .collect(Collectors.toSet());
        return sessions.stream()
                .flatMap(session -> session.steps().stream())
                .filter(step -> !used.contains(step.name()))
                .toList();
    }
}
