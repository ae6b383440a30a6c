package io.tuplock.internal.sql.parser;

import static io.tuplock.internal.sql.parser.Words.position;

import io.tuplock.internal.sql.client.Errors;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;

/** Limits how deep the parts of one statement nest, so that none overflows the stack. */
final class Nesting {
    private static final int MAX_CHAINED_DEPTH = 5 * SqlText.MAX_DEPTH;

    private int depth;
    private int deepest;
    private int chainedDepth;

    <T> T nested(ParserRuleContext tree, Supplier<T> build) {
        requireRoom(tree, 1);
        depth++;
        deepest = Math.max(deepest, depth);
        T built = build.get();
        depth--;
        return built;
    }

    /** Builds a WITH query. Each may run inside the next, so their depths add up. */
    <T> T chained(ParserRuleContext tree, Supplier<T> build) {
        int deepestOutside = deepest;
        deepest = depth;
        T built = build.get();
        chainedDepth += deepest - depth;
        deepest = deepestOutside;
        if (chainedDepth > MAX_CHAINED_DEPTH) {
            throw Errors.at(
                    position(tree),
                    Errors.STATEMENT_TOO_COMPLEX,
                    "a statement's WITH queries can nest at most %s levels deep in all",
                    MAX_CHAINED_DEPTH);
        }
        return built;
    }

    /** Builds something that counts as more levels than it has. */
    <T> T deeperBy(int levels, Supplier<T> build) {
        depth += levels;
        T built = build.get();
        depth -= levels;
        return built;
    }

    void requireRoom(ParserRuleContext tree, int levels) {
        if (depth + levels > SqlText.MAX_DEPTH) {
            throw SqlText.tooDeep(position(tree));
        }
    }
}
