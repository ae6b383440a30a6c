package io.tuplock.internal.sql.client;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.Locale;

/** Makes the errors that analysis raises, under PostgreSQL's condition names. */
public final class Errors {
    public static final String SUCCESSFUL_COMPLETION = "00000";
    public static final String WARNING = "01000";
    public static final String PROTOCOL_VIOLATION = "08P01";
    public static final String NUMERIC_VALUE_OUT_OF_RANGE = "22003";
    public static final String NULL_VALUE_NOT_ALLOWED = "22004";
    public static final String SEQUENCE_GENERATOR_LIMIT_EXCEEDED = "2200H";
    public static final String SUBSTRING_ERROR = "22011";
    public static final String INVALID_ROW_COUNT_IN_LIMIT = "2201W";
    public static final String INVALID_ROW_COUNT_IN_OFFSET = "2201X";
    public static final String INVALID_PARAMETER_VALUE = "22023";
    public static final String INVALID_ESCAPE_SEQUENCE = "22025";
    public static final String RESTRICT_VIOLATION = "23001";
    public static final String FOREIGN_KEY_VIOLATION = "23503";
    public static final String CHECK_VIOLATION = "23514";
    public static final String READ_ONLY_SQL_TRANSACTION = "25006";
    public static final String INVALID_SQL_STATEMENT_NAME = "26000";
    public static final String DEPENDENT_OBJECTS_STILL_EXIST = "2BP01";
    public static final String SYNTAX_ERROR = "42601";
    public static final String DUPLICATE_COLUMN = "42701";
    public static final String AMBIGUOUS_COLUMN = "42702";
    public static final String UNDEFINED_COLUMN = "42703";
    public static final String UNDEFINED_OBJECT = "42704";
    public static final String DUPLICATE_OBJECT = "42710";
    public static final String DUPLICATE_ALIAS = "42712";
    public static final String AMBIGUOUS_FUNCTION = "42725";
    public static final String GROUPING_ERROR = "42803";
    public static final String DATATYPE_MISMATCH = "42804";
    public static final String WRONG_OBJECT_TYPE = "42809";
    public static final String INVALID_FOREIGN_KEY = "42830";
    public static final String CANNOT_COERCE = "42846";
    public static final String UNDEFINED_FUNCTION = "42883";
    public static final String GENERATED_ALWAYS = "428C9";
    public static final String UNDEFINED_TABLE = "42P01";
    public static final String UNDEFINED_PARAMETER = "42P02";
    public static final String DUPLICATE_PREPARED_STATEMENT = "42P05";
    public static final String AMBIGUOUS_PARAMETER = "42P08";
    public static final String INVALID_COLUMN_REFERENCE = "42P10";
    public static final String INVALID_FUNCTION_DEFINITION = "42P13";
    public static final String INVALID_TABLE_DEFINITION = "42P16";
    public static final String INVALID_OBJECT_DEFINITION = "42P17";
    public static final String INDETERMINATE_DATATYPE = "42P18";
    public static final String STATEMENT_TOO_COMPLEX = "54001";
    public static final String TOO_MANY_COLUMNS = "54011";
    public static final String OBJECT_NOT_IN_PREREQUISITE_STATE = "55000";
    public static final String OBJECT_IN_USE = "55006";
    public static final String CANT_CHANGE_RUNTIME_PARAM = "55P02";

    private Errors() {}

    /** An error whose message has a {@code %s} for each argument. */
    public static TuplockException error(String sqlState, String message, Object... arguments) {
        return new TuplockException(sqlState, fill(message, arguments));
    }

    public static TuplockException at(int position, String sqlState, String message, Object... arguments) {
        return placed(error(sqlState, message, arguments), position);
    }

    /** Refuses something that PostgreSQL has and tuplock does not. */
    public static TuplockException unsupported(int position, String feature) {
        return at(position, SqlState.FEATURE_NOT_SUPPORTED, "%s is not supported", feature);
    }

    /** Gives a position to an error that has none, such as one from reading a constant. */
    public static TuplockException placed(TuplockException error, int position) {
        return ErrorFields.withPosition(error, position);
    }

    private static String fill(String message, Object... arguments) {
        return arguments.length == 0 ? message : String.format(Locale.ROOT, message, arguments);
    }
}
