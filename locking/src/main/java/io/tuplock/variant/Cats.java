package io.tuplock.variant;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Contention-aware transaction scheduling, as in MySQL 8: finishing a transaction frees all who wait behind it. */
final class Cats implements Variant {
    @Override
    public String name() {
        return "cats";
    }

    @Override
    public String description() {
        return "of those who wait for a row, the one that blocks the most others is served first";
    }

    @Override
    public boolean changesQueueOrder() {
        return true;
    }

    @Override
    public Policies policies(Parameters given) {
        return Policies.postgres().withWaitsFor().withGranting(queue -> {
            List<LockRequest> waiters = queue.waiters();
            if (waiters.size() == 1 || !waiters.get(0).isForRow()) {
                queue.grantInOrder();
                return;
            }
            Map<Contender, List<Contender>> waitsFor = queue.waitsFor();
            Map<Contender, Integer> weights = weights(waitsFor);
            queue.runtime().charge("weigh_waiter", waitsFor.size());
            // The sort is stable, so equals keep their order of arrival.
            waiters.sort(Comparator.comparingInt(waiter -> -weights.getOrDefault(waiter.transaction(), 0)));
            waiters.forEach(queue::grant);
        });
    }

    /** How many transactions wait for each, directly or through others. */
    private static Map<Contender, Integer> weights(Map<Contender, List<Contender>> waitsFor) {
        Map<Contender, Integer> weights = new HashMap<>();
        waitsFor.forEach((waiter, blockers) -> {
            Set<Contender> reached = new HashSet<>(List.of(waiter));
            for (Deque<Contender> next = new ArrayDeque<>(blockers); !next.isEmpty(); ) {
                Contender blocker = next.remove();
                if (reached.add(blocker)) {
                    weights.merge(blocker, 1, Integer::sum);
                    next.addAll(waitsFor.getOrDefault(blocker, List.of()));
                }
            }
        });
        return weights;
    }
}
