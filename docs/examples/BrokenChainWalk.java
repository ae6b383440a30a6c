import io.tuplock.model.TmResult;
import io.tuplock.variant.Variant;
import io.tuplock.variant.VersionCursor;
import io.tuplock.variant.VersionCursor.Fetched;

/**
 * Wrong on purpose: it trusts that a version which was live when fetched still is when locked. The page is unlocked in
 * between, so it can go wrong only if another update gets in just there, which no order of whole statements shows.
 */
public class BrokenChainWalk implements Variant {
    @Override
    public String name() {
        return "broken-chain-walk";
    }

    @Override
    public TmResult followChain(VersionCursor cursor) {
        while (cursor.advance()) {
            Fetched fetched = cursor.fetch();
            while (fetched == Fetched.BEING_UPDATED) {
                if (!cursor.awaitUpdater()) {
                    return TmResult.WOULD_BLOCK;
                }
                fetched = cursor.fetch();
            }
            if (fetched == Fetched.MISSING || !cursor.isMadeByPriorUpdater()) {
                return TmResult.DELETED;
            }
            if (fetched == Fetched.LIVE) {
                TmResult result = cursor.isMadeByThisCommand() ? TmResult.SELF_MODIFIED : cursor.lock(cursor.mode());
                return result == TmResult.UPDATED ? TmResult.DELETED : result;
            }
        }
        return TmResult.DELETED;
    }
}
