package io.tuplock.variant;

/** Patches 0001 and 0002 together. */
class Combined extends LockInUpdate {
    private final Variant noRefetch = new NoRefetch();

    @Override
    public String name() {
        return "combined";
    }

    @Override
    public void loadOldVersion(RowChange row) {
        noRefetch.loadOldVersion(row);
    }
}
