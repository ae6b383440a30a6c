package io.tuplock.variant;

/** {@link Combined} without the laziness, to show what the lazy slot is worth. */
final class EagerSlot extends Combined {
    @Override
    public String name() {
        return "eager-slot";
    }

    @Override
    public String description() {
        return "combined, but the slot is made before every update call";
    }

    @Override
    public void beforeWrite(RowChange row) {
        row.makeSlot();
    }
}
