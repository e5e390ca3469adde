package org.trefoil.runtime.slice;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.trefoil.runtime.host.Row;

class SortKeyTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    static Stream<List<?>> ascending() {
        return Stream.of(
                List.of(Integer.MIN_VALUE + 1, -257, -256, -255, -2, -1, 0, 1, 255, 256, Integer.MAX_VALUE),
                List.of(Long.MIN_VALUE + 1, -(1L << 56) - 1, -(1L << 56), -1L, 0L, 1L << 56, Long.MAX_VALUE),
                List.of(-INFINITY, -1e16, -0.3, -Double.MIN_VALUE, -0.0, 0.0, Double.MIN_VALUE, 1e16, INFINITY),
                Stream.of("-9999999999999999.99", "-1", "-0.01", "0.00", "0.1", "2.55", "2.56", "9999999999999999.99")
                        .map(BigDecimal::new)
                        .toList(),
                Stream.of(-1000, -1, 0, 1)
                        .map(millis -> Date.from(Instant.ofEpochMilli(millis)))
                        .toList(),
                List.of(false, true),
                List.of("", "\0", "\0\0", "B", "a", "a\0", "a ", "ab"),
                List.of("\u00fd", "\u00fdz", "\u00fe", "\u00ff", "\u0100", "\ud83d\ude00", "\uff21", "\uffff"));
    }

    @ParameterizedTest(name = "values {index}")
    @MethodSource("ascending")
    void bytesSortAsTheValuesDoWhateverFollows(List<?> values) {
        List<Row> keys = new ArrayList<>(List.of(key(null)));
        values.forEach(value -> keys.add(key(value)));
        for (int i = 1; i < keys.size(); i++) {
            Row less = new Row().add(keys.get(i - 1));
            Row greater = new Row().add(keys.get(i));
            assertThat(less.orderTo(greater)).as("value %d", i).isNegative();
            assertThat(greater.startsWith(less)).as("value %d", i).isFalse();
            SortKey.invert(less, 0);
            SortKey.invert(greater, 0);
            assertThat(less.orderTo(greater)).as("value %d, descending", i).isPositive();
        }
    }

    @Test
    void equalDecimalsHaveOneKey() {
        assertThat(key(new BigDecimal("1.5")).orderTo(key(new BigDecimal("1.50"))))
                .isZero();
    }

    private static Row key(@Nullable Object value) {
        Row key = new Row();
        SortKey.append(value, 2, key);
        return key;
    }
}
