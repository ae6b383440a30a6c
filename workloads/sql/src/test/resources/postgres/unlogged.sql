create unlogged table u (id int primary key)
-- CREATE TABLE
create table l (id int references u)
-- ERROR 42P16: constraints on permanent tables may reference only permanent tables
create unlogged table p (id int) partition by range (id)
-- ERROR 0A000: partitioned tables cannot be unlogged
set synchronous_commit = no
-- SET
