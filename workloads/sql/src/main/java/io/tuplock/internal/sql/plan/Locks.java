package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.optimizer.QueryBlock;
import io.tuplock.model.SqlState;
import io.tuplock.model.WaitPolicy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The locking clauses that apply to one SELECT, and the tables that they have reached. */
final class Locks {
    private record Reached(int rank, QueryBlock.LockedTable table) {}

    private static final List<WaitPolicy> BY_PRECEDENCE =
            List.of(WaitPolicy.WAIT, WaitPolicy.SKIP_LOCKED, WaitPolicy.NOWAIT);

    final List<Query.Locking> clauses = new ArrayList<>();
    private final List<Reached> reached = new ArrayList<>();
    private final Set<String> aliases = new HashSet<>();

    /** @param inherited the clause of an outer query that has this one in its FROM */
    Locks(List<Query.Locking> own, Query.@Nullable Locking inherited) {
        clauses.addAll(own);
        if (inherited != null) {
            clauses.add(inherited);
        }
    }

    /** The strongest of the clauses that apply to an item of FROM, if any does. */
    Query.@Nullable Locking on(@Nullable String alias) {
        aliases.add(alias);
        Query.Locking strongest = null;
        for (Query.Locking clause : clauses) {
            if (clause.tables().isEmpty() || Name.texts(clause.tables()).contains(alias)) {
                Query.Locking other = strongest == null ? clause : strongest;
                strongest = new Query.Locking(
                        Collections.max(List.of(clause.mode(), other.mode())),
                        Collections.max(
                                List.of(clause.policy(), other.policy()), Comparator.comparing(BY_PRECEDENCE::indexOf)),
                        List.of(),
                        other.position());
            }
        }
        return strongest;
    }

    /** An item that has no rows to lock is passed over, unless a clause names it. */
    void refuseNamed(@Nullable String alias, String what) {
        for (Query.Locking clause : clauses) {
            for (Name name : clause.tables()) {
                if (name.text().equals(alias)) {
                    throw Errors.at(
                            name.position(),
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "%s cannot be applied to %s",
                            clause.clause(),
                            what);
                }
            }
        }
    }

    void forbid(boolean present, String obstacle) {
        if (present && !clauses.isEmpty()) {
            Query.Locking clause = clauses.get(0);
            throw Errors.at(
                    clause.position(),
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "%s is not allowed with %s",
                    clause.clause(),
                    obstacle);
        }
    }

    /** Tables are locked in the order in which the clauses name them. */
    void add(String alias, QueryBlock.LockedTable table) {
        List<String> named = clauses.stream()
                .flatMap(clause -> clause.tables().isEmpty() ? Stream.of(alias) : Name.texts(clause.tables()).stream())
                .toList();
        reached.add(new Reached(named.indexOf(alias), table));
    }

    /** Those of a merged subquery come after the query's own. */
    void addMerged(List<QueryBlock.LockedTable> tables) {
        tables.forEach(table -> reached.add(new Reached(Integer.MAX_VALUE, table)));
    }

    List<QueryBlock.LockedTable> tables() {
        for (Query.Locking clause : clauses) {
            for (Name name : clause.tables()) {
                if (!aliases.contains(name.text())) {
                    throw Errors.at(
                            name.position(),
                            Errors.UNDEFINED_TABLE,
                            "relation \"%s\" in %s clause not found in FROM clause",
                            name,
                            clause.clause());
                }
            }
        }
        return reached.isEmpty()
                ? List.of()
                : reached.stream()
                        .sorted(Comparator.comparingInt(Reached::rank))
                        .map(Reached::table)
                        .toList();
    }
}
