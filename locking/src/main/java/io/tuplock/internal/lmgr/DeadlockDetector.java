package io.tuplock.internal.lmgr;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Looks for a cycle through one waiter, with the whole lock table latched. Mirrors DeadLockCheck.
 *
 * <p>A waiter has a hard edge to each holder that it conflicts with, and a soft edge to each conflicting request ahead
 * of it. A soft edge goes away if the queue is reordered, so the detector tries reversing each, and backtracks, before
 * it gives up and makes the checker the victim.
 */
final class DeadlockDetector {
    private record Edge(ProcLock waiter, ProcLock blocker, boolean soft) {
        Lock lock() {
            return Objects.requireNonNull(waiter.lock);
        }

        String describe() {
            return "Process " + waiter.locker.pid + " waits for " + waiter.awaitedMode.label() + " on "
                    + waiter.describe() + "; blocked by process " + blocker.locker.pid + ".";
        }
    }

    private final Locker checker;
    /** Soft edges to reverse: each waiter is to go before its blocker. */
    private final List<Edge> constraints = new ArrayList<>();

    private final Map<Lock, List<ProcLock>> reordered = new LinkedHashMap<>();

    private DeadlockDetector(Locker checker) {
        this.checker = checker;
    }

    /** Describes the cycle if the checker must fail. Otherwise it has reordered any queues that needed it. */
    static Optional<String> check(Locker checker) {
        DeadlockDetector detector = new DeadlockDetector(checker);
        List<Edge> cycle = detector.cycleThrough(checker);
        if (!cycle.isEmpty() && !detector.findOrderWithoutCycles()) {
            return Optional.of(cycle.stream().map(Edge::describe).collect(Collectors.joining("\n")));
        }
        detector.reordered.forEach((lock, order) -> {
            lock.queue.clear();
            lock.queue.addAll(order);
            lock.grantWaiters(checker.granter);
            checker.granter.publishBlockers(lock);
        });
        return Optional.empty();
    }

    /** Describes two who block each other on one lock, which needs no search. Mirrors RememberSimpleDeadLock. */
    static String pair(ProcLock requester, ProcLock waiter) {
        return new Edge(requester, waiter, false).describe() + "\n" + new Edge(waiter, requester, false).describe();
    }

    static TuplockException error(String cycle) {
        return ErrorFields.withHint(
                ErrorFields.withDetail(new TuplockException(SqlState.DEADLOCK_DETECTED, "deadlock detected"), cycle),
                "See server log for query details.");
    }

    private boolean findOrderWithoutCycles() {
        if (!reorderQueues()) {
            return false;
        }
        // A new order can close a cycle that misses the checker, but only through a request that was moved.
        Stream<Locker> moved = constraints.stream().flatMap(edge -> Stream.of(edge.waiter.locker, edge.blocker.locker));
        List<Edge> softEdges = List.of();
        for (Locker start : Stream.concat(moved, Stream.of(checker)).toList()) {
            List<Edge> cycle = cycleThrough(start);
            if (!cycle.isEmpty()) {
                softEdges = cycle.stream().filter(Edge::soft).toList();
                if (softEdges.isEmpty()) {
                    return false;
                }
            }
        }
        for (int i = softEdges.size() - 1; i >= 0; i--) {
            constraints.add(softEdges.get(i));
            if (findOrderWithoutCycles()) {
                return true;
            }
            constraints.remove(constraints.size() - 1);
        }
        return softEdges.isEmpty();
    }

    /** Returns false if the constraints contradict one another. */
    private boolean reorderQueues() {
        reordered.clear();
        for (Edge constraint : constraints) {
            Lock lock = constraint.lock();
            if (reordered.computeIfAbsent(lock, this::constrainedOrder).size() < lock.queue.size()) {
                return false;
            }
        }
        return true;
    }

    /** Builds the queue from the back, moving as little as it can. It comes out short if no order fits. */
    private List<ProcLock> constrainedOrder(Lock lock) {
        List<ProcLock> unplaced = new ArrayList<>(lock.queue);
        Deque<ProcLock> order = new ArrayDeque<>();
        for (int i = unplaced.size() - 1; i >= 0; i--) {
            ProcLock candidate = unplaced.get(i);
            if (constraints.stream().noneMatch(edge -> edge.waiter == candidate && unplaced.contains(edge.blocker))) {
                order.addFirst(unplaced.remove(i));
                i = unplaced.size();
            }
        }
        return List.copyOf(order);
    }

    /** The first cycle that a depth-first search finds, from {@code start} round to it; empty if there is none. */
    private List<Edge> cycleThrough(Locker start) {
        Set<Locker> visited = new LinkedHashSet<>(List.of(start));
        Deque<Edge> path = new ArrayDeque<>();
        Deque<Deque<Edge>> untried = new ArrayDeque<>(List.of(edgesFrom(start)));
        while (!untried.isEmpty()) {
            Edge edge = untried.getLast().poll();
            if (edge == null) {
                untried.removeLast();
                path.pollLast();
            } else if (edge.blocker.locker == start) {
                path.addLast(edge);
                break;
            } else if (visited.add(edge.blocker.locker)) {
                path.addLast(edge);
                untried.addLast(edgesFrom(edge.blocker.locker));
            }
        }
        return List.copyOf(path);
    }

    private Deque<Edge> edgesFrom(Locker locker) {
        Deque<Edge> edges = new ArrayDeque<>();
        ProcLock waiter = locker.awaited;
        if (waiter != null) {
            Lock lock = Objects.requireNonNull(waiter.lock);
            lock.hardBlockers(waiter).forEach(holder -> edges.add(new Edge(waiter, holder, false)));
            Lock.softBlockers(waiter, reordered.getOrDefault(lock, lock.queue))
                    .forEach(ahead -> edges.add(new Edge(waiter, ahead, true)));
        }
        return edges;
    }
}
