package io.tuplock.internal.table;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.visibility.VacuumVerdict;
import io.tuplock.internal.visibility.Visibility;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.IntArrayList;

/**
 * Fills a new index from a table that nobody else is writing.
 *
 * <p>A HOT chain made before the index may hold several keys. PostgreSQL indexes only the last, and keeps old snapshots
 * off the index. Here each key gets an entry, which is safe because scans test the key of the version they find.
 */
final class IndexBuild {
    private record Version(HeapTuple tuple, long root, boolean live) {}

    private final HeapSession session;
    private final Relation relation;
    private final Index index;
    private final IndexWriter writer;
    private final IntArrayList hashesOfChain = new IntArrayList();
    private long chainRoot = Tid.NONE;

    IndexBuild(HeapSession session, Relation relation, Index index) {
        this.session = session;
        this.relation = relation;
        this.index = index;
        this.writer = new IndexWriter(session);
    }

    void run() {
        // A build takes no snapshot, and bounds from two billion xids ago would make a recent deletion look ancient.
        session.transaction().horizon().update();
        for (int block = 0, pages = relation.pageCount(session.proc()); block < pages; block++) {
            session.interrupts().check();
            Buffer buffer = session.buffers().pin(relation.buffer(block));
            List<Version> versions = versionsOn(buffer);
            // Newest first, so that the live version's key is the one that gets the unique check.
            for (int i = versions.size() - 1; i >= 0; i--) {
                add(versions.get(i));
            }
            session.buffers().unpin(buffer);
        }
    }

    private List<Version> versionsOn(Buffer buffer) {
        Visibility visibility = session.visibility();
        Page page = buffer.page();
        List<Version> versions = new ArrayList<>();
        HeapTuple tuple = new HeapTuple();
        tuple.wrapPage(relation.desc(), buffer);
        session.buffers().lockSharedUncounted(buffer);
        for (int root = 1; root <= page.lineCount(); root++) {
            int line = HotChain.firstLine(page, root, tuple);
            for (; line != HotChain.END; line = HotChain.nextLine(page, tuple, visibility)) {
                VacuumVerdict verdict = visibility.vacuum(tuple);
                if (verdict != VacuumVerdict.DEAD) {
                    HeapTuple version = new HeapTuple();
                    version.wrap(tuple);
                    boolean live = verdict == VacuumVerdict.LIVE || verdict == VacuumVerdict.INSERT_IN_PROGRESS;
                    versions.add(new Version(version, Tid.of(buffer.block(), root), live));
                }
            }
        }
        session.buffers().unlock(buffer);
        return versions;
    }

    private void add(Version version) {
        if (version.root != chainRoot) {
            chainRoot = version.root;
            hashesOfChain.clear();
        }
        if (index.key().hasNull(version.tuple) || hashesOfChain.containsInt(index.hash(version.tuple))) {
            return;
        }
        hashesOfChain.addInt(index.hash(version.tuple));
        if (!writer.visit(relation, index, version.tuple, version.root, index.isUnique() && version.live)) {
            throw new TuplockException(
                    SqlState.UNIQUE_VIOLATION, "could not create unique index \"" + index.name() + "\"");
        }
    }
}
