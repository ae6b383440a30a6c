package io.tuplock.internal.backend;

import io.tuplock.internal.heapam.VariantServices;
import io.tuplock.internal.page.Buffer;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A subtransaction that begins and ends inside a statement, as a PL/pgSQL block with handlers does. An error in it ends
 * only what was begun in it: the statement around it keeps its pins, and the row that it is at.
 */
public final class InnerTransaction {
    /** No savepoint that a client names is called this. */
    private static final String SAVEPOINT = "";

    private final Backend backend;
    private final Map<Buffer, Integer> pins;
    private final int openRows;

    public InnerTransaction(Backend backend) {
        this.backend = backend;
        this.pins = backend.heap().buffers().pins();
        this.openRows = backend.variantServices().callDepth();
        backend.block().savepoint(SAVEPOINT);
    }

    public void commit() {
        backend.block().releaseSavepoint(SAVEPOINT);
    }

    /** Cleans up after anything thrown since it began. The plans that were running must not run again. */
    public void abort(Throwable cause) {
        VariantServices services = backend.variantServices();
        boolean atRow = services.callDepth() > openRows;
        if (openRows == 0) {
            backend.witness().failed(cause);
        } else {
            IntStream.range(openRows, services.callDepth())
                    .forEach(row -> backend.witness().withdrew());
        }
        backend.noteFailure(cause);
        backend.heap().buffers().releaseAllBut(pins);
        backend.heap().transaction().incrementCommandCounter();
        try {
            if (atRow || openRows == 0) {
                services.afterError(backend.engine().variant());
                IntStream.range(0, openRows).forEach(row -> services.beginCalls());
            }
        } finally {
            backend.block().rollbackToSavepoint(SAVEPOINT);
            backend.block().releaseSavepoint(SAVEPOINT);
        }
    }
}
