package io.tuplock.internal.scenario;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.explore.Access;
import io.tuplock.model.RowLockMode;
import java.util.ArrayList;
import java.util.List;

/**
 * The row locks that clients have been told they hold. It never looks at a header, so it also notices a lock that the
 * engine has forgotten. A claim lapses in the very transition in which its transaction ends.
 */
final class RowClaims {
    private record Claim(Backend owner, int row, RowLockMode mode, int level) {}

    private final Execution execution;
    private final List<Claim> claims = new ArrayList<>();

    RowClaims(Execution execution) {
        this.execution = execution;
    }

    void claim(Backend owner, int row, RowLockMode mode) {
        // Whether two claims overlap depends only on how each is ordered against the other's end.
        for (RowLockMode rival : RowLockMode.values()) {
            if (rival.conflictsWith(mode)) {
                execution.runtime().observe(id(row, rival), Access.READ);
            }
        }
        for (Claim other : claims) {
            if (other.row == row && other.owner != owner && other.mode.conflictsWith(mode)) {
                execution.fail(
                        Fault.Kind.LOCK_CONFLICT,
                        owner.proc().name() + " got row " + row + " in mode " + mode + " while "
                                + other.owner.proc().name() + " held it in mode " + other.mode);
            }
        }
        claims.add(new Claim(owner, row, mode, owner.heap().transaction().level()));
    }

    void ended(Backend owner, int level, boolean committed) {
        for (int i = claims.size() - 1; i >= 0; i--) {
            Claim claim = claims.get(i);
            if (claim.owner != owner || claim.level < level) {
                continue;
            }
            if (committed && level > 0) {
                claims.set(i, new Claim(owner, claim.row, claim.mode, level - 1));
            } else {
                execution.runtime().observe(id(claim.row, claim.mode), Access.COMMUTE);
                claims.remove(i);
            }
        }
    }

    private static long id(int row, RowLockMode mode) {
        return (long) row << 2 | mode.ordinal();
    }
}
