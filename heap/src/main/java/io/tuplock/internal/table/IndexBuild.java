package io.tuplock.internal.table;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.IndexTuple;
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
import java.util.Map;
import java.util.TreeMap;

/**
 * Fills a new index from a table that nobody else is writing.
 *
 * <p>A HOT chain made before the index may hold several keys. PostgreSQL indexes only the last, and keeps old snapshots
 * off the index. Here each key gets an entry, with a mark that makes readers test the key of the version they find.
 */
final class IndexBuild {
    private record Version(HeapTuple tuple, boolean live) {}

    private record Chain(long root, List<Version> versions) {}

    private final HeapSession session;
    private final Relation relation;
    private final Index index;
    private final IndexWriter writer;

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
            chainsOn(buffer).forEach(this::add);
            session.buffers().unpin(buffer);
        }
    }

    private List<Chain> chainsOn(Buffer buffer) {
        Visibility visibility = session.visibility();
        Page page = buffer.page();
        List<Chain> chains = new ArrayList<>();
        HeapTuple tuple = new HeapTuple();
        tuple.wrapPage(relation.desc(), buffer);
        session.buffers().lockSharedUncounted(buffer);
        for (int root = 1; root <= page.lineCount(); root++) {
            List<Version> versions = new ArrayList<>();
            int line = HotChain.firstLine(page, root, tuple);
            for (; line != HotChain.END; line = HotChain.nextLine(page, tuple, visibility)) {
                VacuumVerdict verdict = visibility.vacuum(tuple);
                if (verdict != VacuumVerdict.DEAD) {
                    HeapTuple version = new HeapTuple();
                    version.wrap(tuple);
                    boolean live = verdict == VacuumVerdict.LIVE || verdict == VacuumVerdict.INSERT_IN_PROGRESS;
                    versions.add(new Version(version, live));
                }
            }
            chains.add(new Chain(Tid.of(buffer.block(), root), versions));
        }
        session.buffers().unlock(buffer);
        return chains;
    }

    private void add(Chain chain) {
        Map<IndexTuple, Boolean> isLiveByKey = new TreeMap<>(IndexTuple::compareKey);
        boolean leavesSomeOut = false;
        for (Version version : chain.versions) {
            IndexTuple key = new IndexTuple();
            if (index.key().form(version.tuple, key)) {
                isLiveByKey.merge(key, version.live, Boolean::logicalOr);
            } else {
                leavesSomeOut = true;
            }
        }
        boolean mixed = leavesSomeOut || isLiveByKey.size() > 1;
        isLiveByKey.forEach((key, live) -> {
            if (!writer.insertBuilt(relation, index, key, chain.root, mixed, index.isUnique() && live)) {
                throw new TuplockException(
                        SqlState.UNIQUE_VIOLATION, "could not create unique index \"" + index.name() + "\"");
            }
        });
    }
}
