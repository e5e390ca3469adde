package org.trefoil.runtime.slice;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.host.Row;

/** The value of the row that ranks first in a group: the least, the greatest, the first or the last. */
final class Witness implements Tally {
    private final Call call;
    private final Row rank = new Row();
    private final Row field = new Row();

    Witness(Call call) {
        this.call = call;
    }

    @Override
    public void add(Row bytes, @Nullable Object value, Row position) {
        Row other = call.rank(value, position);
        if (other != null && (rank.length == 0 || other.orderTo(rank) < 0)) {
            rank.clear().add(other);
            field.clear().add(bytes);
        }
    }

    @Override
    public boolean remove(@Nullable Object value, Row position) {
        Row other = call.rank(value, position);
        return other == null || !other.sameAs(rank);
    }

    @Override
    public void store(Row to) {
        Tally.storeBytes(rank, to);
        Tally.storeBytes(field, to);
    }

    @Override
    public void load(ByteBuffer from) {
        Tally.loadBytes(from, rank);
        Tally.loadBytes(from, field);
    }

    @Override
    public void result(Row to) {
        if (rank.length == 0) {
            call.encode(null, to);
        } else {
            to.add(field);
        }
    }
}
