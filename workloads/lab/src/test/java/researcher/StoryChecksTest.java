package researcher;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static researcher.StoryTest.TABLE;

import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.lab.Actor;
import io.tuplock.lab.Story;
import io.tuplock.model.LockMode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A story's own checks can fail. No variant can do this damage, so the test reaches inside. */
class StoryChecksTest {
    @AutoClose
    private final Story story = Story.of("master", TABLE, "UPDATE t SET n = 1");

    private final Engine engine = Internals.engine(story.database());
    private final Relation table = engine.storage().relations().get(0);

    @Test
    void closingChecksTheHeap() {
        HeapTuple first = new HeapTuple();
        first.wrap(table.desc(), table.buffer(0), 1);
        first.setCtid(Tid.of(0, 4));

        assertThatThrownBy(story::close).hasMessageContaining("t (0,4) is reached twice");
    }

    @Test
    void aTupleLockMustNotOutliveItsStatement() {
        Actor alice = story.begin("alice");
        Backend backend = engine.backends().get(engine.backends().size() - 1);
        backend.locker().acquire(LockKind.TUPLE, table.id(), Tid.of(0, 1), LockMode.EXCLUSIVE, 0, true);

        assertThatThrownBy(() -> alice.runs("SELECT 1").completes())
                .hasMessageContaining("alice still holds a tuple lock after its statement");
    }
}
