package io.tuplock.internal.teller;

import io.tuplock.model.Isolation;
import io.tuplock.model.RowLockMode;

/**
 * Hears what one client sees, on that client's thread, for a check of the run's history. Each write gives its teller
 * a version number that no other write uses; the tellers begin at version 0.
 */
public interface Witness {
    void begin(Isolation isolation);

    void read(int teller, long version);

    void missing(int teller);

    void lock(int teller, long version, RowLockMode mode);

    void update(int teller, long replaced, long version);

    void delete(int teller, long version);

    void insert(int teller, long version);

    void end(boolean committed);
}
