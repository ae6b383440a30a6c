package io.tuplock.internal.heapam;

import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.PageChooser;
import io.tuplock.internal.table.PruneVisit;
import io.tuplock.internal.table.Relation;
import io.tuplock.variant.Placement;
import io.tuplock.variant.Policies;
import io.tuplock.variant.Pruning;
import io.tuplock.variant.VariantRuntime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shows one backend's pages to the variant's {@link Pruning} and {@link Placement}, unless they are PostgreSQL's. */
final class PagePolicies implements Pruning.Visit, Placement.NewVersion {
    private final HeapSession session;
    private final VariantServices services;
    private final Pruning pruning;
    private final Placement placement;

    // What a policy is being shown. An insert has no page.
    private @Nullable Relation relation;
    private @Nullable Buffer buffer;
    private @Nullable PruneVisit visit;
    private int length;

    PagePolicies(HeapSession session, VariantServices services, Policies policies) {
        this.session = session;
        this.services = services;
        pruning = policies.pruning();
        placement = policies.placement();
        if (pruning != Pruning.POSTGRES) {
            session.pruneWhen(this::prunes);
        }
    }

    /** The block to try first for a new version, or one of {@link PageChooser}'s constants. */
    int firstChoice(Relation table, @Nullable Buffer oldPage, int tupleLength) {
        if (placement == Placement.POSTGRES) {
            return oldPage != null && fits(oldPage, tupleLength) ? oldPage.block() : PageChooser.SEARCH;
        }
        length = tupleLength;
        int entered = show(table, oldPage);
        try {
            int block = placement.choose(this);
            if (block != Placement.SEARCH
                    && block != Placement.NEW_PAGE
                    && (block < 0 || block >= table.peekPageCount())) {
                throw new IllegalStateException("the variant chose block " + block + " of \"" + table.name()
                        + "\", which has " + table.peekPageCount() + " pages");
            }
            return block;
        } finally {
            hide(entered);
        }
    }

    static boolean fits(Buffer page, int tupleLength) {
        return Page.maxAlign(tupleLength) <= page.page().freeSpace();
    }

    @Override
    public VariantRuntime runtime() {
        return services;
    }

    @Override
    public int tableId() {
        return relation().id();
    }

    @Override
    public int block() {
        return page().block();
    }

    @Override
    public boolean hasDeadVersions() {
        services.requireOutsideShared();
        return visit().hasDeadVersions();
    }

    @Override
    public boolean isShortOfRoom() {
        return visit().isShortOfRoom();
    }

    @Override
    public int freeSpace() {
        return visit().freeSpace();
    }

    @Override
    public int pageCount() {
        return relation().pageCount(session.proc());
    }

    @Override
    public int length() {
        return Page.maxAlign(length);
    }

    @Override
    public boolean isUpdate() {
        relation();
        return buffer != null;
    }

    @Override
    public int oldPage() {
        return isUpdate() ? page().block() : Placement.SEARCH;
    }

    @Override
    public int freeSpaceOnOldPage() {
        return isUpdate() ? page().page().freeSpace() : 0;
    }

    @Override
    public boolean fitsOldPage() {
        return isUpdate() && fits(page(), length);
    }

    private boolean prunes(PruneVisit visited) {
        visit = visited;
        int entered = show(visited.relation(), visited.buffer());
        try {
            return pruning.prunes(this);
        } finally {
            hide(entered);
        }
    }

    private int show(Relation table, @Nullable Buffer page) {
        relation = table;
        buffer = page;
        return services.enterPolicy(true);
    }

    private void hide(int entered) {
        services.leavePolicy(entered);
        relation = null;
        buffer = null;
        visit = null;
    }

    /** A view that a policy has kept can throw, but never read a page that has been freed. */
    private Relation relation() {
        services.requireInCall();
        if (relation == null) {
            throw new IllegalStateException("a policy may use a page only inside the call that it was passed to");
        }
        return relation;
    }

    private Buffer page() {
        relation();
        return Objects.requireNonNull(buffer);
    }

    private PruneVisit visit() {
        relation();
        return Objects.requireNonNull(visit);
    }
}
