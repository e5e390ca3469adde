package org.trefoil.runtime.layers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.trefoil.runtime.host.Row;

class PackingTest {
    @Test
    void rowsComeBackFromBuffersThatHeldOthers() {
        Random random = new Random(1);
        Row packed = new Row();
        Row unpacked = new Row();
        for (int length = 0; length < 600; length++) {
            for (int zeros = 0; zeros <= 2; zeros++) {
                Row row = new Row();
                while (row.length < length) {
                    row.addByte(random.nextInt(2) < zeros ? 0 : 1 + random.nextInt(255));
                }
                assertThat(Packing.unpack(Packing.pack(row, packed), unpacked).orderTo(row))
                        .as("%d bytes", length)
                        .isZero();
            }
        }
    }

    @Test
    void zerosTakeLittleRoom() {
        Row row = new Row().addLong(1).addLong(0).addLong(2);
        assertThat(Packing.pack(row, new Row()).length).isLessThan(row.length / 2);
    }
}
