package researcher;

import io.tuplock.variant.RowChange;
import io.tuplock.variant.Variant;
import java.util.concurrent.CountDownLatch;

/** Waits outside its runtime. It lies outside tuplock's packages, as a user's variant does. */
public record Blocking(CountDownLatch released, boolean loops) implements Variant {
    @Override
    public String name() {
        return "blocking";
    }

    @Override
    public void beforeWrite(RowChange row) {
        while (loops && released.getCount() > 0) {
            Thread.onSpinWait();
        }
        try {
            released.await();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
