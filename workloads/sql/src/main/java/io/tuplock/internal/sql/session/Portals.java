package io.tuplock.internal.sql.session;

import io.tuplock.internal.backend.TransactionListener;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import java.util.ArrayList;
import java.util.List;

/**
 * A session's portals, each owned by the (sub)transaction that bound it. When that ends they let go of what they hold
 * at once, but in a failed block they keep their names until the client rolls back.
 */
final class Portals {
    private final List<LocalPortal> all = new ArrayList<>();

    void add(LocalPortal portal) {
        all.add(portal);
    }

    void remove(LocalPortal portal) {
        all.remove(portal);
    }

    /** See {@link TransactionListener}. */
    void ended(int level, boolean committed) {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).ended(level, committed);
        }
    }

    /** Call it whenever the block has been left, or rolled back to a savepoint. */
    void dropOrphans() {
        for (int i = all.size() - 1; i >= 0; i--) {
            if (all.get(i).isOrphan()) {
                all.get(i).close();
            }
        }
    }

    void closeAll() {
        List.copyOf(all).forEach(LocalPortal::close);
    }

    /** Fails a command that has changed a table under an open SELECT, which undoes it. Mirrors CheckTableNotInUse. */
    void refuseChange(String command, Catalog before, Catalog after) {
        for (LocalPortal portal : all) {
            for (int oid : portal.tablesInUse()) {
                if (before.object(oid).orElse(null) instanceof TableDef table
                        && before.family(table).stream().anyMatch(member -> hasChanged(member, before, after))) {
                    throw Errors.error(
                            Errors.OBJECT_IN_USE,
                            "cannot %s \"%s\" because it is being used by active queries in this session",
                            command,
                            table.name());
                }
            }
        }
    }

    private static boolean hasChanged(TableDef table, Catalog before, Catalog after) {
        return !table.equals(after.object(table.oid()).orElse(null))
                || before.indexesOf(table).size() != after.indexesOf(table).size();
    }
}
