package io.tuplock.internal.teller;

import io.tuplock.internal.io.BadInputException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.function.IntSupplier;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.random.AbstractRandomGenerator;

/** How a client picks its tellers. */
public sealed interface Keys extends Serializable {
    Keys UNIFORM = new Uniform();

    /** Draws keys from 1 to {@code rows}. */
    IntSupplier sampler(int rows, RandomGenerator random);

    /** The same draw, as an expression of pgbench's. */
    String expression(int rows);

    /** As {@link #parse} reads it. */
    String label();

    /** Reads {@code uniform}, {@code zipfian[:EXPONENT]} or {@code hot:ROWS:PERCENT}. */
    static Keys parse(String text) {
        String number = "(\\d{1,3}(?:\\.\\d{1,9})?)";
        String word = text.strip().toLowerCase(Locale.ROOT);
        Matcher zipfian = Pattern.compile("zipf(?:ian)?(?::" + number + ")?").matcher(word);
        Matcher hot = Pattern.compile("hot:([1-9]\\d{0,8}):" + number + "%?").matcher(word);
        if (word.equals("uniform")) {
            return UNIFORM;
        } else if (zipfian.matches() && (zipfian.group(1) == null || Double.parseDouble(zipfian.group(1)) > 0)) {
            return new Zipfian(new BigDecimal(zipfian.group(1) == null ? "1.1" : zipfian.group(1)));
        } else if (hot.matches() && Double.parseDouble(hot.group(2)) <= 100) {
            return new HotSet(Integer.parseInt(hot.group(1)), new BigDecimal(hot.group(2)));
        }
        throw new BadInputException("unknown distribution '" + text + "': choose from uniform, zipfian, "
                + "zipfian:EXPONENT (above 0), hot:ROWS:PERCENT (such as hot:10:90%)");
    }

    /** Every key alike. */
    record Uniform() implements Keys {
        @Override
        public IntSupplier sampler(int rows, RandomGenerator random) {
            return () -> 1 + random.nextInt(rows);
        }

        @Override
        public String expression(int rows) {
            return "random(1, " + rows + ")";
        }

        @Override
        public String label() {
            return "uniform";
        }
    }

    /** Key k is drawn in proportion to 1 / k^exponent. */
    record Zipfian(BigDecimal exponent) implements Keys {
        @Override
        public IntSupplier sampler(int rows, RandomGenerator random) {
            AbstractRandomGenerator source = new AbstractRandomGenerator() {
                @Override
                public void setSeed(long seed) {
                    throw new UnsupportedOperationException("the runtime seeds it");
                }

                @Override
                public double nextDouble() {
                    return random.nextDouble();
                }
            };
            return new ZipfDistribution(source, rows, exponent.doubleValue())::sample;
        }

        @Override
        public String expression(int rows) {
            if (exponent.doubleValue() < 1.001) {
                throw new BadInputException("pgbench draws zipfian keys only with an exponent of 1.001 or more");
            }
            return "random_zipfian(1, " + rows + ", " + exponent + ")";
        }

        @Override
        public String label() {
            return "zipfian:" + exponent;
        }
    }

    /** The first {@code hotRows} keys get {@code percent} of the draws, and the others the rest. */
    record HotSet(int hotRows, BigDecimal percent) implements Keys {
        @Override
        public IntSupplier sampler(int rows, RandomGenerator random) {
            double share = percent.doubleValue() / 100;
            return () -> random.nextDouble() < share
                    ? 1 + random.nextInt(hotRows)
                    : 1 + hotRows + random.nextInt(rows - hotRows);
        }

        @Override
        public String expression(int rows) {
            return "CASE WHEN " + TellerScript.chance(percent.doubleValue()) + " THEN random(1, " + hotRows
                    + ") ELSE random(" + (hotRows + 1) + ", " + rows + ") END";
        }

        @Override
        public String label() {
            return "hot:" + hotRows + ":" + percent + "%";
        }
    }
}
