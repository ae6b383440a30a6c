package io.tuplock.internal.serverstudy;

import io.tuplock.internal.sql.type.ByteSink;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.wire.FieldWriter;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.zip.CRC32C;

/** The encoder of binary COPY by itself: rows of random float8 values go into a buffer, which nobody sends. */
public final class RowEncoder implements Study.Driver {
    static final int COLUMNS = 100;
    /** As in the server, the values are in the cache, and the buffer is emptied at about 32 kB. */
    private static final int ROWS = 4;

    private static final int FLUSH_AT = 32 * 1024;
    private static final int ROWS_PER_CALL = 500;

    private final FieldWriter writer;
    private final SqlType[] types = new SqlType[COLUMNS];
    private final boolean[] binary = new boolean[COLUMNS];
    private final Object[][] rows = new Object[ROWS][];
    private final ByteSink buffer = new ByteSink(2 * FLUSH_AT);
    private int next;

    public RowEncoder(FieldWriter writer) {
        this.writer = writer;
        Arrays.fill(types, SqlType.FLOAT8);
        Arrays.fill(binary, true);
        SplittableRandom random = new SplittableRandom(1);
        Arrays.setAll(rows, row -> random.doubles(COLUMNS).boxed().toArray());
    }

    public void encodeNextRow() {
        if (buffer.size() >= FLUSH_AT) {
            buffer.truncate(0);
        }
        next = (next + 1) % ROWS;
        writer.writeRow(types, binary, rows[next], buffer);
    }

    @Override
    public int call(RandomGenerator random) {
        for (int row = 0; row < ROWS_PER_CALL; row++) {
            encodeNextRow();
        }
        return ROWS_PER_CALL;
    }

    @Override
    public String output() {
        buffer.truncate(0);
        next = 0;
        for (int row = 0; row < ROWS; row++) {
            encodeNextRow();
        }
        CRC32C crc = new CRC32C();
        crc.update(buffer.array(), 0, buffer.size());
        return buffer.size() + " bytes with CRC " + Long.toHexString(crc.getValue());
    }
}
