package io.tuplock.internal.sql.parser;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A run of tokens that gives away a feature which is left out. The grammar stops at a token of the run, or just after.
 *
 * <p>In the tables, {@code _} is any token, {@code '} any string, and {@code a/b} either word. A first word in capitals
 * is no part of the run: it lists the statements in which the run counts.
 */
record Marker(List<String> statements, List<String> words, String feature) {
    static final List<Marker> COMMON = parse("""
            tablesample: TABLESAMPLE
            window: WINDOW | ) over: a window function | within group: WITHIN GROUP
            with recursive: WITH RECURSIVE | with ties: FETCH WITH TIES | current of: a cursor
            grouping sets: GROUPING SETS | similar to: SIMILAR TO | between symmetric: BETWEEN SYMMETRIC
            overlaps: OVERLAPS | escape: LIKE with ESCAPE | collate: COLLATE
            variadic: VARIADIC | [: this form of array | like any: LIKE ANY | like all: LIKE ALL
            concurrently: CONCURRENTLY | CREATE referencing: a transition table | CREATE instead of: INSTEAD OF
            ( like: CREATE TABLE LIKE | tablespace: TABLESPACE
            CREATE begin atomic: BEGIN ATOMIC | CREATE % type: %TYPE of a parameter
            CREATE as range: a range type | ) as (: a list of column definitions | exclude: an exclusion constraint
            nulls not: NULLS NOT DISTINCT | nulls distinct: NULLS DISTINCT | match full: MATCH FULL
            valid deferrable: DEFERRABLE after NOT VALID | ALTER cascade/restrict: ALTER TABLE with CASCADE or RESTRICT
            deferrable: a deferrable unique constraint | initially: a deferrable unique constraint
            using index: USING INDEX | with no data: WITH NO DATA | overriding: this use of OVERRIDING | on commit: ON COMMIT
            prepare transaction: two-phase commit | commit prepared: two-phase commit
            rollback prepared: two-phase commit | transaction snapshot: SET TRANSACTION SNAPSHOT | set role: SET ROLE
            session authorization: SET SESSION AUTHORIZATION | set constraints: SET CONSTRAINTS by name
            show all: SHOW ALL | from program: COPY with a program | to program: COPY with a program
            returning with: RETURNING WITH | = ( select: assignment from a subquery
            EXPLAIN execute/create/declare: EXPLAIN of this statement | using ( _ ) as: an alias for USING
            """);

    /** Looser patterns, which are tried last. */
    static final List<Marker> RARE = parse("""
            . *: a star in this place | _ . _ . _: a name with a database
            like/ilike/~~/~~* any/some/all: LIKE with ANY or ALL | between asymmetric: BETWEEN ASYMMETRIC
            is/not json/normalized/nfc/nfd/nfkc/nfkd/document: this form of IS | at local: AT LOCAL
            operator (: OPERATOR() | collation for: COLLATION FOR | ) in (: IN after IN without parentheses
            current_time/current_timestamp/localtime/localtimestamp (: a precision for the current time
            )/precision/varying ': a constant after a type of several words | . _ ': a constant after a type with a schema
            , - _ ): a negative scale | national char/character: NATIONAL CHARACTER | :: _ array: ARRAY after a type
            interval/' year/month/day/hour/minute/second: a list of an interval's fields
            rows from: ROWS FROM | only (: ONLY with parentheses
            from cast/current_date/current_timestamp/current_user: an expression in FROM | using </>: ORDER BY with USING
            by ( ): an empty grouping set | by all/distinct: GROUP BY with ALL or DISTINCT | for read only: FOR READ ONLY
            from/update/truncate/lock/table _ *: a star after a table
            CREATE/ALTER storage/compression: column storage | CREATE/ALTER no inherit: NO INHERIT
            CREATE/ALTER enforced: ENFORCED | CREATE/ALTER not null _: NOT NULL as a table constraint
            CREATE/ALTER match partial: MATCH PARTIAL | CREATE/ALTER set null/default (: a list of columns to set
            CREATE/ALTER key/unique/) with (: a storage option of an index | CREATE , like: CREATE TABLE LIKE
            CREATE default _ =/<>/</>/<=/>=/is: a comparison in DEFAULT without parentheses
            CREATE using heap: a table access method | CREATE without oids: WITHOUT OIDS | CREATE with data: WITH DATA
            CREATE table _ of: a typed table | CREATE as execute: CREATE TABLE AS EXECUTE
            CREATE table _ ( _ ,/): a list of column names in CREATE TABLE AS | CREATE on only: CREATE INDEX ON ONLY
            CREATE unlogged sequence/view: an unlogged sequence or view | CREATE with/schema/version/cascade/authorization/owned: this option of CREATE
            ALTER table all in: ALTER TABLE ALL | ALTER finalize: DETACH PARTITION FINALIZE
            TRUNCATE/VACUUM/ANALYZE only: ONLY in this statement | SET set schema/names/catalog/xml: this form of SET
            SET from current: SET FROM CURRENT
            COPY copy binary: COPY BINARY before the table
            """);

    boolean appliesTo(String statement) {
        return statements.isEmpty() || statements.contains(statement.toUpperCase(Locale.ROOT));
    }

    boolean matches(int index, String token) {
        return choices(words.get(index)).stream()
                .anyMatch(word -> word.equals("_") || word.equals(token) || (word.equals("'") && token.endsWith("'")));
    }

    private static List<String> choices(String word) {
        return List.of(word.split("/"));
    }

    private static List<Marker> parse(String table) {
        return Pattern.compile(" \\| |\n").splitAsStream(table).map(Marker::of).toList();
    }

    private static Marker of(String entry) {
        int colon = entry.lastIndexOf(": ");
        List<String> words = List.of(entry.substring(0, colon).split(" "));
        String feature = entry.substring(colon + 2);
        return Character.isUpperCase(entry.charAt(0))
                ? new Marker(choices(words.get(0)), words.subList(1, words.size()), feature)
                : new Marker(List.of(), words, feature);
    }
}
