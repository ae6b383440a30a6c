package io.tuplock.internal.history;

import static io.tuplock.internal.history.Dependency.LOCK_WRITE;
import static io.tuplock.internal.history.Dependency.READ_WRITE;
import static io.tuplock.internal.history.Dependency.SESSION;
import static io.tuplock.internal.history.Dependency.WRITE_READ;
import static io.tuplock.internal.history.Dependency.WRITE_WRITE;

import io.tuplock.internal.history.Anomaly.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.agrona.collections.IntArrayList;

/** The transactions and the dependencies between them. Edges are numbers, as there may be tens of millions. */
final class DependencyGraph {
    /** The edges whose source is in their target's snapshot. A locker that only made a writer wait is not. */
    private static final Set<Dependency> SEEN = EnumSet.of(WRITE_WRITE, WRITE_READ, SESSION);
    /** The edges whose source ended before their target did. */
    private static final Set<Dependency> ENDED_FIRST = EnumSet.of(WRITE_WRITE, WRITE_READ, SESSION, LOCK_WRITE);

    private final List<List<TransactionNode>> clients;
    private final List<TransactionNode> nodes = new ArrayList<>();
    private final Digraph edges;
    private final List<Dependency> kinds = new ArrayList<>();
    /** What is printed for each edge's two ends: operations, or transactions for a session edge. */
    private final List<Object> ends = new ArrayList<>();

    DependencyGraph(List<List<TransactionNode>> clients) {
        this.clients = clients;
        clients.forEach(nodes::addAll);
        edges = new Digraph(nodes.size());
        for (int node = 0; node < nodes.size(); node++) {
            TransactionNode transaction = nodes.get(node);
            transaction.node = node;
            if (transaction.number > 1) {
                add(SESSION, node - 1, node, nodes.get(node - 1), transaction);
            }
        }
    }

    void add(Dependency kind, RowAccess from, RowAccess to) {
        add(kind, from.transaction.node, to.transaction.node, from, to);
    }

    private void add(Dependency kind, int from, int to, Object first, Object second) {
        edges.add(from, to);
        kinds.add(kind);
        ends.add(first);
        ends.add(second);
    }

    /** A cycle of the most basic kind that there is, or else up to {@code limit} read skews. */
    List<Anomaly> cycles(int limit) {
        int[] order = edges.topologicalOrder(edge -> ENDED_FIRST.contains(kinds.get(edge)));
        if (order.length == nodes.size()) {
            return readSkews(order, limit);
        }
        return cycle(Kind.G0, EnumSet.of(WRITE_WRITE))
                .or(() -> cycle(Kind.G1C, SEEN))
                .or(() -> cycle(Kind.BROKEN_LOCK, ENDED_FIRST))
                .stream()
                .toList();
    }

    private Optional<Anomaly> cycle(Kind kind, Set<Dependency> through) {
        List<Integer> cycle = edges.cycle(edge -> through.contains(kinds.get(edge)));
        return cycle.isEmpty() ? Optional.empty() : Optional.of(new Anomaly(kind, describe(cycle)));
    }

    /**
     * Finds the rw edges whose writer is in the reader's snapshot after all. Whoever sees a transaction sees the
     * earlier ones of its client, so one pass per client settles every edge that leads to that client.
     */
    private List<Anomaly> readSkews(int[] order, int limit) {
        IntArrayList readWrites = new IntArrayList();
        IntArrayList seenInOrder = new IntArrayList();
        for (int node : order) {
            edges.forEachFrom(node, edge -> {
                if (kinds.get(edge) == READ_WRITE) {
                    readWrites.addInt(edge);
                } else if (SEEN.contains(kinds.get(edge))) {
                    seenInOrder.addInt(edges.source(edge));
                    seenInOrder.addInt(edges.target(edge));
                }
            });
        }
        List<Anomaly> skews = new ArrayList<>();
        for (List<TransactionNode> client : clients) {
            if (client.isEmpty() || readWrites.isEmpty()) {
                continue;
            }
            int first = client.get(0).node;
            int[] latest = latestSeen(client, seenInOrder);
            for (int i = 0; i < readWrites.size() && skews.size() < limit; i++) {
                int edge = readWrites.getInt(i);
                if (edges.target(edge) >= first && edges.target(edge) <= latest[edges.source(edge)]) {
                    List<Integer> cycle = edges.shortestCycleFrom(edge, other -> SEEN.contains(kinds.get(other)));
                    skews.add(new Anomaly(Kind.G_SINGLE, describe(cycle)));
                }
            }
        }
        return skews;
    }

    /** For each node, the last transaction of this client that it is, or depends on; -1 if there is none. */
    private int[] latestSeen(List<TransactionNode> client, IntArrayList sourcesAndTargets) {
        int[] latest = new int[nodes.size()];
        Arrays.fill(latest, -1);
        client.forEach(transaction -> latest[transaction.node] = transaction.node);
        for (int i = 0; i < sourcesAndTargets.size(); i += 2) {
            int target = sourcesAndTargets.getInt(i + 1);
            latest[target] = Math.max(latest[target], latest[sourcesAndTargets.getInt(i)]);
        }
        return latest;
    }

    /** A run of session edges is told as one. */
    private String describe(List<Integer> cycle) {
        List<List<Object>> hops = new ArrayList<>();
        Dependency previous = null;
        for (int edge : cycle) {
            Dependency kind = kinds.get(edge);
            Object from = kind == SESSION && previous == SESSION
                    ? hops.remove(hops.size() - 1).get(0)
                    : ends.get(2 * edge);
            hops.add(List.of(from, "-" + kind.label + "->", ends.get(2 * edge + 1)));
            previous = kind;
        }
        return hops.stream()
                .map(hop -> hop.stream().map(Object::toString).collect(Collectors.joining(" ")))
                .collect(Collectors.joining("; "));
    }
}
