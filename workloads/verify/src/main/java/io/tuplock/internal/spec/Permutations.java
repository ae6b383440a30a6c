package io.tuplock.internal.spec;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.spec.Spec.Permutation;
import io.tuplock.internal.spec.Spec.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The permutations that a spec runs: those it lists or, if it lists none, every interleaving of its sessions. */
public final class Permutations {
    public static final int MAX = 1_000_000;

    private Permutations() {}

    /** In running order. Interleavings are made as they are needed, and too many are refused at once. */
    public static Stream<Permutation> of(Spec spec) {
        if (!spec.permutations().isEmpty()) {
            return spec.permutations().stream();
        }
        count(spec);
        int[] first = IntStream.range(0, spec.sessions().size())
                .flatMap(
                        session -> spec.sessions().get(session).steps().stream().mapToInt(Step::session))
                .toArray();
        return Stream.iterate(first, Objects::nonNull, Permutations::next).map(turns -> permutation(spec, turns));
    }

    /** How many run. Too many interleavings are refused. */
    public static long count(Spec spec) {
        if (!spec.permutations().isEmpty()) {
            return spec.permutations().size();
        }
        // A multinomial coefficient, built up one step at a time.
        long count = 1;
        int placed = 0;
        for (Spec.Session session : spec.sessions()) {
            for (int own = 1; own <= session.steps().size(); own++) {
                placed++;
                count = count * placed / own;
                if (count > MAX) {
                    throw new BadInputException("the sessions have more than " + MAX
                            + " interleavings, which is the limit; list the permutations to run");
                }
            }
        }
        return count;
    }

    /** The next order of the same turns, lexicographically, or null after the last. */
    private static int @Nullable [] next(int[] turns) {
        int pivot = turns.length - 2;
        while (pivot >= 0 && turns[pivot] >= turns[pivot + 1]) {
            pivot--;
        }
        if (pivot < 0) {
            return null;
        }
        int larger = turns.length - 1;
        while (turns[larger] <= turns[pivot]) {
            larger--;
        }
        int[] next = turns.clone();
        next[pivot] = turns[larger];
        next[larger] = turns[pivot];
        Arrays.sort(next, pivot + 1, next.length);
        return next;
    }

    private static Permutation permutation(Spec spec, int[] turns) {
        int[] taken = new int[spec.sessions().size()];
        List<Step> steps = new ArrayList<>();
        for (int session : turns) {
            steps.add(spec.sessions().get(session).steps().get(taken[session]++));
        }
        return Permutation.of(steps);
    }
}
