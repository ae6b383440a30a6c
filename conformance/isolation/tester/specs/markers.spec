# Markers delay reports, never launches.

session a
step a_lock { SELECT pg_advisory_lock(1); }
step a_unlock { SELECT pg_advisory_unlock(1); }
step a_warn { ROLLBACK; }

session b
step b_wait { SELECT pg_advisory_xact_lock(1); }
step b_next { SELECT 'b' AS next; }

session c
step c_quick { SELECT 'c' AS quick; }
step c_next { SELECT 'c' AS next; }

session d
setup { SET lock_timeout = '500ms'; }
step d_wait { SELECT pg_advisory_xact_lock(1); }
step d_sleep { SELECT pg_sleep(0.1); }

permutation c_quick(*) b_next c_next
permutation a_lock b_wait c_quick(b_wait) a_unlock
permutation a_lock c_quick(b_wait) b_wait a_unlock
permutation a_lock b_wait(c_quick) c_quick(*, a_warn notices 2) a_unlock a_warn a_warn b_next
permutation a_lock d_wait c_quick(d_wait) c_next a_unlock
permutation d_sleep c_quick
