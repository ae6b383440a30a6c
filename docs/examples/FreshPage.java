import io.tuplock.variant.Parameters;
import io.tuplock.variant.Placement;
import io.tuplock.variant.Policies;
import io.tuplock.variant.Variant;

/**
 * A row that outgrows its page moves to a new one, and not to a page that others use. Hot rows so end up on pages of
 * their own, where one row's waiters do not pin another's page. It adds pages only until the table has {@code pages}.
 */
public class FreshPage implements Variant {
    @Override
    public String name() {
        return "fresh-page";
    }

    @Override
    public String description() {
        return "an update that does not fit gets a new page, while the table is small";
    }

    @Override
    public Policies policies(Parameters given) {
        int pages = given.integer("pages", 1000);
        return Policies.postgres().withPlacement(version -> {
            boolean leaves = version.isUpdate() && !version.fitsOldPage();
            return leaves && version.pageCount() < pages ? Placement.NEW_PAGE : Placement.POSTGRES.choose(version);
        });
    }
}
