import io.tuplock.variant.RowChange;
import io.tuplock.variant.Variant;

/**
 * Wrong on purpose, as no-refetch was when it was committed in 2023. The recheck slot lasts for the whole statement, so
 * the version in it may be that of an earlier row, which DELETE ... RETURNING then returns in place of this one.
 */
public class BrokenReturning implements Variant {
    @Override
    public String name() {
        return "broken-returning";
    }

    @Override
    public void loadOldVersion(RowChange row) {
        if (row.isDelete() && row.isSlotFilled()) {
            row.copyOldVersion();
        } else {
            row.fetchOldVersion();
        }
    }
}
