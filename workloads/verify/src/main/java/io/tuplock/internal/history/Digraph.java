package io.tuplock.internal.history;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import org.agrona.collections.IntArrayList;

/** A directed graph in arrays, with edges numbered as they are added. No search recurses: paths are millions long. */
final class Digraph {
    private static final int NONE = -1;

    private final int[] firstEdge;
    private final IntArrayList nextEdge = new IntArrayList();
    private final IntArrayList sources = new IntArrayList();
    private final IntArrayList targets = new IntArrayList();

    Digraph(int nodes) {
        firstEdge = none(nodes);
    }

    void add(int source, int target) {
        nextEdge.addInt(firstEdge[source]);
        firstEdge[source] = sources.size();
        sources.addInt(source);
        targets.addInt(target);
    }

    int source(int edge) {
        return sources.getInt(edge);
    }

    int target(int edge) {
        return targets.getInt(edge);
    }

    void forEachFrom(int node, IntConsumer action) {
        for (int edge = firstEdge[node]; edge != NONE; edge = nextEdge.getInt(edge)) {
            action.accept(edge);
        }
    }

    /** The nodes, each after those with a usable edge to it. Nodes on or behind a cycle are left out. */
    int[] topologicalOrder(IntPredicate usable) {
        int[] unmet = new int[firstEdge.length];
        for (int edge = 0; edge < targets.size(); edge++) {
            unmet[target(edge)] += usable.test(edge) ? 1 : 0;
        }
        IntArrayList order = new IntArrayList();
        for (int node = 0; node < unmet.length; node++) {
            if (unmet[node] == 0) {
                order.addInt(node);
            }
        }
        for (int done = 0; done < order.size(); done++) {
            forEachFrom(order.getInt(done), edge -> {
                if (usable.test(edge) && --unmet[target(edge)] == 0) {
                    order.addInt(target(edge));
                }
            });
        }
        return order.toIntArray();
    }

    /** The edges of a short cycle, or none. */
    List<Integer> cycle(IntPredicate usable) {
        boolean[] ordered = new boolean[firstEdge.length];
        Arrays.stream(topologicalOrder(usable)).forEach(node -> ordered[node] = true);
        int[] arrival = none(firstEdge.length);
        int node = NONE;
        for (int edge = 0; edge < targets.size(); edge++) {
            if (usable.test(edge) && !ordered[source(edge)]) {
                node = target(edge);
                arrival[node] = edge;
            }
        }
        if (node == NONE) {
            return List.of();
        }
        // Each node left out has an edge from another, so a walk backwards that is long enough ends on a cycle.
        for (int i = 0; i < arrival.length; i++) {
            node = source(arrival[node]);
        }
        return shortestCycleFrom(arrival[node], usable);
    }

    /** The edge, then the shortest way back to its source, which must exist. */
    List<Integer> shortestCycleFrom(int first, IntPredicate usable) {
        int[] arrival = none(firstEdge.length);
        IntArrayList reached = new IntArrayList();
        arrival[target(first)] = first;
        reached.addInt(target(first));
        for (int done = 0; arrival[source(first)] == NONE; done++) {
            forEachFrom(reached.getInt(done), edge -> {
                if (usable.test(edge) && arrival[target(edge)] == NONE) {
                    arrival[target(edge)] = edge;
                    reached.addInt(target(edge));
                }
            });
        }
        List<Integer> cycle = new ArrayList<>();
        for (int edge = arrival[source(first)]; edge != first; edge = arrival[source(edge)]) {
            cycle.add(edge);
        }
        cycle.add(first);
        Collections.reverse(cycle);
        return cycle;
    }

    private static int[] none(int length) {
        int[] array = new int[length];
        Arrays.fill(array, NONE);
        return array;
    }
}
