package io.tuplock.internal.multixact;

import io.tuplock.model.RowLockMode;

/** What one member did to the version, in the order of PostgreSQL's MultiXactStatus. */
public enum MemberStatus {
    FOR_KEY_SHARE(RowLockMode.KEY_SHARE),
    FOR_SHARE(RowLockMode.SHARE),
    FOR_NO_KEY_UPDATE(RowLockMode.NO_KEY_EXCLUSIVE),
    FOR_UPDATE(RowLockMode.EXCLUSIVE),
    NO_KEY_UPDATE(RowLockMode.NO_KEY_EXCLUSIVE),
    UPDATE(RowLockMode.EXCLUSIVE);

    private static final MemberStatus[] BY_NUMBER = values();

    private final RowLockMode mode;

    MemberStatus(RowLockMode mode) {
        this.mode = mode;
    }

    public static MemberStatus of(RowLockMode mode, boolean isUpdate) {
        if (isUpdate) {
            return mode == RowLockMode.EXCLUSIVE ? UPDATE : NO_KEY_UPDATE;
        }
        return BY_NUMBER[mode.ordinal()];
    }

    static MemberStatus ofNumber(int number) {
        return BY_NUMBER[number];
    }

    public RowLockMode mode() {
        return mode;
    }

    public boolean isUpdate() {
        return this == NO_KEY_UPDATE || this == UPDATE;
    }
}
