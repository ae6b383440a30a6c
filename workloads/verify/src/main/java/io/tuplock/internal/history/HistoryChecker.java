package io.tuplock.internal.history;

import static io.tuplock.internal.history.RowAccess.ABSENT;

import io.tuplock.internal.history.Anomaly.Kind;
import io.tuplock.model.Isolation;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Judges each observation against the writes, collects the dependencies that it implies, and looks for cycles. */
final class HistoryChecker {
    private static final int REPORTED_PER_KIND = 3;

    private final List<Recorder> clients;
    private final Map<Kind, List<Anomaly>> found = new EnumMap<>(Kind.class);
    private final DependencyGraph graph;
    /** Who made each version. Under ABSENT: the delete that survived. */
    private final VersionIndex writers;
    /** The surviving write that replaced each version. Under ABSENT: any insert. */
    private final VersionIndex replacers;

    /** A transaction's write, and its earlier one of the same row, which a ROLLBACK TO may bring back. */
    private record OwnWrite(RowAccess write, @Nullable OwnWrite earlier) {}

    HistoryChecker(List<Recorder> clients) {
        this.clients = clients;
        int writes = (int) clients.stream()
                .flatMap(client -> client.operations().stream())
                .filter(operation -> operation.kind == RowAccess.Kind.WRITE)
                .count();
        writers = new VersionIndex(writes, write -> write.written);
        replacers = new VersionIndex(writes, write -> write.seen);
        graph = new DependencyGraph(clients.stream().map(Recorder::transactions).toList());
    }

    List<Anomaly> check() {
        clients.forEach(client -> client.operations().forEach(this::index));
        clients.forEach(client -> judgeAll(client.operations()));
        graph.cycles(REPORTED_PER_KIND).forEach(cycle -> report(cycle.kind(), cycle::evidence));
        return found.values().stream().flatMap(List::stream).toList();
    }

    private void index(RowAccess write) {
        if (write.kind != RowAccess.Kind.WRITE) {
            return;
        }
        if (write.isDelete()) {
            if (write.survived()) {
                writers.putIfAbsent(write);
            }
        } else if (write.written == History.INITIAL || writers.putIfAbsent(write) != null) {
            throw new IllegalArgumentException(write + ", a number that the row has had before");
        }
        if (write.isInsert()) {
            replacers.putIfAbsent(write);
        } else if (write.survived()) {
            RowAccess rival = replacers.putIfAbsent(write);
            if (rival != null) {
                report(Kind.LOST_UPDATE, () -> rival + ", and " + write + "; both committed");
            }
        }
    }

    private void judgeAll(List<RowAccess> operations) {
        TransactionNode current = null;
        Map<Long, OwnWrite> ownWrites = new HashMap<>();
        for (int i = 0; i < operations.size(); i++) {
            RowAccess operation = operations.get(i);
            if (operation.transaction != current) {
                current = operation.transaction;
                ownWrites = new HashMap<>();
            }
            OwnWrite own = ownWrites.get(operation.row);
            while (own != null && own.write().undoneAt <= i) {
                own = own.earlier();
            }
            judge(operation, own == null ? null : own.write());
            if (operation.kind == RowAccess.Kind.WRITE) {
                ownWrites.put(operation.row, new OwnWrite(operation, own));
            }
        }
    }

    private void judge(RowAccess operation, @Nullable RowAccess ownWrite) {
        if (operation.isInsert() || (ownWrite != null && ownWrite.written == operation.seen)) {
            return;
        }
        // An inserted row may share its number with a deleted one, and a snapshot may show both.
        boolean oneLife = replacers.get(operation.row, ABSENT) == null;
        if (ownWrite != null && (oneLife || operation.seen == ABSENT)) {
            report(Kind.INTERNAL, () -> ownWrite + ", and then " + operation);
        } else if (operation.seen != ABSENT) {
            judgeOrigin(operation);
            noteReplacement(operation);
        } else if (oneLife) {
            judgeAbsence(operation);
        }
    }

    /** The version seen must be the last that another transaction wrote of its row, and committed. */
    private void judgeOrigin(RowAccess operation) {
        if (operation.seen == History.INITIAL) {
            return;
        }
        RowAccess writer = writers.get(operation.row, operation.seen);
        if (writer == null) {
            report(Kind.GARBAGE, operation::toString);
        } else if (!writer.survived()) {
            report(Kind.G1A, () -> writer + " and rolled that back, yet " + operation);
        } else if (writer.transaction == operation.transaction) {
            report(Kind.INTERNAL, () -> operation + ", a version of its own that was not the current one");
        } else {
            RowAccess next = replacers.get(operation.row, operation.seen);
            if (next != null && next.transaction == writer.transaction) {
                report(Kind.G1B, () -> operation + ", though " + next + " before it committed");
            } else {
                boolean overwrites = operation.kind == RowAccess.Kind.WRITE && operation.survived();
                graph.add(overwrites ? Dependency.WRITE_WRITE : Dependency.WRITE_READ, writer, operation);
            }
        }
    }

    private void judgeAbsence(RowAccess operation) {
        RowAccess delete = writers.get(operation.row, ABSENT);
        if (delete == null || delete.transaction == operation.transaction) {
            report(Kind.VANISHED, operation::toString);
        } else {
            graph.add(Dependency.WRITE_READ, delete, operation);
        }
    }

    private void noteReplacement(RowAccess operation) {
        RowAccess next = replacers.get(operation.row, operation.seen);
        if (next == null || next.transaction == operation.transaction) {
            return;
        }
        if (operation.kind == RowAccess.Kind.LOCK && operation.survived()) {
            graph.add(Dependency.LOCK_WRITE, operation, next);
        }
        if (operation.transaction.isolation == Isolation.REPEATABLE_READ) {
            graph.add(Dependency.READ_WRITE, operation, next);
        }
    }

    private void report(Kind kind, Supplier<String> evidence) {
        List<Anomaly> ofKind = found.computeIfAbsent(kind, unused -> new ArrayList<>());
        if (ofKind.size() < REPORTED_PER_KIND) {
            ofKind.add(new Anomaly(kind, evidence.get()));
        }
    }
}
