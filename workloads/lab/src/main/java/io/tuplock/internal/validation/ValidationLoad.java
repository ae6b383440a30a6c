package io.tuplock.internal.validation;

/** The published update of one random teller, found without an index. */
public enum ValidationLoad {
    AUTOCOMMIT("autocommit", 100, false),
    BLOCK_100("100", 100, true),
    BLOCK_10("10", 10, true),
    BLOCK_1("1", 1, true);

    private final String label;
    private final int rows;
    private final boolean inBlock;

    ValidationLoad(String label, int rows, boolean inBlock) {
        this.label = label;
        this.rows = rows;
        this.inBlock = inBlock;
    }

    /** As on the command line. */
    public String label() {
        return label;
    }

    int rows() {
        return rows;
    }

    /** Whether the update stands between BEGIN and COMMIT, so that its row stays locked for a round trip. */
    boolean inBlock() {
        return inBlock;
    }

    String title() {
        return (inBlock ? "block, " : "autocommit, ") + rows + (rows == 1 ? " row" : " rows");
    }
}
