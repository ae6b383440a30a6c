package io.tuplock.internal.table;

/**
 * Mistakes in row locking that PostgreSQL has or had, which the engine makes only when told to. Each is tested for in a
 * branch that is rare already. Those that were fixed are modelled on the mechanism that their fix describes.
 */
public enum PostgresBug {
    UPGRADE_UNSEEN("", "a holder upgrades to FOR UPDATE while a key-share locker has the page unlocked"),
    LOCKER_OVERWRITTEN("", "a key-share locker joins while heap_update has the page unlocked, and is overwritten"),
    REPLACED_UPDATE("", "the update that a key-share locker follows aborts, and another takes its place"),
    REUSED_LINE("18.2", "locking successors skipped the xmin test of the first, and locked a reused line"),
    OWN_LOCK_IN_WALK("9.3.18", "a restarted walk along the successors met its own lock, and reported the row gone"),
    CARRIED_LOCK_IGNORED("9.3.3", "a lock carried over to one's own new version was ignored"),
    MULTIXACT_FORGOTTEN("9.3.3", "an aborted updater made the whole multixact count for nothing");

    private final String fixedIn;
    private final String mechanism;

    PostgresBug(String fixedIn, String mechanism) {
        this.fixedIn = fixedIn;
        this.mechanism = mechanism;
    }

    public boolean isInPostgres18() {
        return fixedIn.isEmpty();
    }

    /** The release that fixed it, or nothing. */
    public String fixedIn() {
        return fixedIn;
    }

    public String mechanism() {
        return mechanism;
    }
}
