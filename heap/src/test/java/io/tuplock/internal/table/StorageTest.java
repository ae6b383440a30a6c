package io.tuplock.internal.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.index.ColumnKey;
import io.tuplock.internal.index.Index;
import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.logical.Notes;
import io.tuplock.internal.tuple.Attribute;
import io.tuplock.internal.tuple.TupleDesc;
import io.tuplock.internal.xact.Xid;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StorageTest {
    private final LogicalRuntime runtime = new Notes().newRuntime();
    private final Storage storage = new Storage(runtime, 1 << 20, Xid.FIRST_NORMAL);

    private final HeapSession session =
            new HeapSession(storage, runtime, runtime.newProc("test"), 1, (xid, level) -> {});

    @AfterEach
    void freeMemory() {
        storage.memory().close();
    }

    @Test
    void aTablesIndexesAreFoundByItsIdAndAReplacementHidesThemUntilItIsDropped() {
        Relation first = create(storage.newOid(session.proc()));
        create(storage.newOid(session.proc()));
        Index index = storage.createIndex(session, first, "i", new ColumnKey(0), false);

        Relation replacement = create(first.id());
        assertThat(storage.indexesOf(first.id())).isEmpty();
        create(storage.newOid(session.proc()));
        storage.dropRelation(session.proc(), replacement);

        assertThat(IntStream.range(first.id() - 1, first.id() + 20)
                        .filter(id -> !storage.indexesOf(id).isEmpty()))
                .containsExactly(first.id());
        assertThat(storage.indexesOf(first.id())).containsExactly(index);
    }

    @Test
    void itHasOnlyTheBugsThatItIsToldToImitate() {
        assertThat(PostgresBug.values()).noneMatch(storage::has);

        storage.imitate(Set.of(PostgresBug.REUSED_LINE));

        assertThat(Stream.of(PostgresBug.values()).filter(storage::has)).containsExactly(PostgresBug.REUSED_LINE);
    }

    private Relation create(int id) {
        return storage.createRelation(
                session, id, "t", new TupleDesc(List.of(new Attribute("n", 4))), Persistence.UNLOGGED);
    }
}
