package io.tuplock.internal.visibility;

/** Mirrors HTSV_Result. */
public enum VacuumVerdict {
    DEAD,
    /** Its updater committed, but some snapshot may not see that. */
    RECENTLY_DEAD,
    LIVE,
    INSERT_IN_PROGRESS,
    DELETE_IN_PROGRESS
}
