package io.tuplock.variant;

/** Patches 0001 and 0002 together. */
class Combined extends LockInUpdate {
    private final Variant noRefetch = new NoRefetch();

    @Override
    public String name() {
        return "combined";
    }

    @Override
    public String description() {
        return "no-refetch and lock-in-update together";
    }

    @Override
    public void loadOldVersion(RowChange row) {
        noRefetch.loadOldVersion(row);
    }
}
