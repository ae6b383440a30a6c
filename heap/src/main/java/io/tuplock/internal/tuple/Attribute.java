package io.tuplock.internal.tuple;

/** How one column is stored: in 1, 2, 4 or 8 bytes, aligned to that size, or as a {@link #VARLENA}. */
public record Attribute(String name, int length) {
    public static final int VARLENA = -1;

    public Attribute {
        if (length != VARLENA && length != 1 && length != 2 && length != 4 && length != 8) {
            throw new IllegalArgumentException("column " + name + " cannot be stored in " + length + " bytes");
        }
    }
}
