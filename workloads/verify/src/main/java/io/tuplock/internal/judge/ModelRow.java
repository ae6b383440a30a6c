package io.tuplock.internal.judge;

import io.tuplock.model.RowLockMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of the {@link Reference}: its versions, oldest first, and who has or wants it. */
final class ModelRow {
    /** The work of one session, at one level of its transaction. */
    abstract static class Deed {
        final int session;
        final RowLockMode mode;
        int level;

        Deed(int session, int level, RowLockMode mode) {
            this.session = session;
            this.level = level;
            this.mode = mode;
        }
    }

    /**
     * A session has asked for the row. Others may have to wait for any claim, since a request that came to nothing can
     * leave a lock on a later version, but only one that was {@code granted} must keep them out.
     */
    static final class Claim extends Deed {
        final ModelRow row;
        final boolean granted;

        /** The version that was granted, or else asked for. A lock covers that and the later ones. */
        final Version from;

        boolean ended;

        Claim(Request request, Version from, boolean granted) {
            super(request.session(), request.by.level(), request.mode);
            row = request.row;
            this.from = from;
            this.granted = granted;
        }

        boolean locks(Version version) {
            return granted && !ended && from.index <= version.index;
        }
    }

    /** The update or delete of one version. One that is rolled back is forgotten. */
    static final class Write extends Deed {
        final Version of;
        final int xid;
        final int commandId;
        final boolean leavesPartition;
        boolean committed;

        Write(Version of, Request request, int xid) {
            super(request.session(), request.by.level(), request.mode);
            this.of = of;
            this.xid = xid;
            commandId = request.by.commandId();
            leavesPartition = request.leavesPartition;
        }
    }

    static final class Version {
        final ModelRow row;
        final int index;
        final long tid;

        /** Whether something that the reference did not see replaced it, as before a rewrite of its table. */
        boolean replacedUnseen;

        @Nullable
        Write replacedBy;

        private Version(ModelRow row, long tid) {
            this.row = row;
            this.index = row.versions.size();
            this.tid = tid;
        }
    }

    /** The same in every run of a scenario. */
    final long key;

    /** Whether the setup made it, so that every snapshot sees some version unless it sees the delete. */
    final boolean precedesSessions;

    final List<Version> versions = new ArrayList<>();
    final List<Claim> claims = new ArrayList<>();
    final List<Request> pending = new ArrayList<>();

    /** The index of the last version that anyone had or wanted in the one mode that stops a key-share locker. */
    int exclusiveUpTo = -1;

    ModelRow(long key, boolean precedesSessions) {
        this.key = key;
        this.precedesSessions = precedesSessions;
    }

    Version add(long tid) {
        versions.add(new Version(this, tid));
        if (claims.stream().anyMatch(claim -> claim.mode == RowLockMode.EXCLUSIVE)) {
            noteExclusive();
        }
        return last();
    }

    void noteExclusive() {
        exclusiveUpTo = Math.max(exclusiveUpTo, last().index);
    }

    Version last() {
        return versions.get(versions.size() - 1);
    }

    /** The writes from a version on. */
    List<Write> writesFrom(Version first) {
        List<Write> writes = new ArrayList<>();
        for (int i = first.index; i < versions.size(); i++) {
            Write write = versions.get(i).replacedBy;
            if (write != null) {
                writes.add(write);
            }
        }
        return writes;
    }
}
