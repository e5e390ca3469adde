package org.trefoil.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class HashTest {
    private static long of(long seed, byte[] data) {
        return Hash.of(seed, data, 0, data.length);
    }

    @Test
    void storedHashesStayValid() {
        byte[] data = new byte[40];
        new Random(1).nextBytes(data);
        long all = 0;
        for (int length = 0; length < data.length; length++) {
            all = Hash.mix(all, Hash.of(7, data, 1, 1 + length));
        }
        assertThat(all).isEqualTo(-8688769279187278424L);
    }

    @Test
    void eachBitOfTheDataFlipsEachBitOfTheHashHalfOfTheTime() {
        Random random = new Random(1);
        for (int length : new int[] {3, 8, 13, 33}) {
            byte[] data = new byte[length];
            for (int bit = 0; bit < 8 * length; bit++) {
                int[] flips = new int[Long.SIZE];
                for (int trial = 0; trial < 400; trial++) {
                    long seed = random.nextLong();
                    long before = of(seed, data);
                    data[bit / 8] ^= (byte) (1 << (bit % 8));
                    for (long changed = before ^ of(seed, data); changed != 0; changed &= changed - 1) {
                        flips[Long.numberOfTrailingZeros(changed)]++;
                    }
                }
                assertThat(Arrays.stream(flips).allMatch(count -> Math.abs(count - 200) < 60))
                        .isTrue();
            }
        }
    }

    @Test
    void sparseDataOfAnyLengthDoNotCollide() {
        for (long seed : new long[] {0, -1, 42}) {
            Set<Long> seen = new HashSet<>();
            int count = 0;
            for (int length = 0; length <= 48; length++) {
                for (int bit = -1; bit < 8 * length; bit++) {
                    byte[] data = new byte[length];
                    if (bit >= 0) {
                        data[bit / 8] = (byte) (1 << (bit % 8));
                    }
                    seen.add(of(seed, data));
                    count++;
                }
            }
            assertThat(seen).hasSize(count);
        }
    }
}
