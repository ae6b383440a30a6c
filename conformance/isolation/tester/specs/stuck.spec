# A step that nothing frees is canceled. Steps that hold each other back end the run.

session a
step a_lock { SELECT pg_advisory_lock(1); }
step a_unlock { SELECT pg_advisory_unlock(1); }
step a_held { SELECT 1 AS one; }

session b
step b_wait { SELECT pg_advisory_xact_lock(1); }
step b_next { SELECT 2 AS two; }

permutation a_lock b_wait b_next a_unlock
permutation a_held(*, b_next notices 1) b_next
permutation b_next
