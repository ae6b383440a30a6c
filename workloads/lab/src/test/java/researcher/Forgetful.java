package researcher;

import io.tuplock.model.TmResult;
import io.tuplock.variant.RowChange;
import io.tuplock.variant.Variant;

/** A wrong variant: it skips any row that it had a conflict on. */
public final class Forgetful implements Variant {
    @Override
    public String name() {
        return "forgetful";
    }

    @Override
    public TmResult onConflict(RowChange row) {
        return TmResult.DELETED;
    }
}
