import io.tuplock.variant.RowChange;
import io.tuplock.variant.Variant;

/** Wrong on purpose: the row matched when it was scanned, so why test it again? Because it has changed since. */
public class BrokenRecheck implements Variant {
    @Override
    public String name() {
        return "broken-recheck";
    }

    @Override
    public boolean recheck(RowChange row) {
        return true;
    }
}
