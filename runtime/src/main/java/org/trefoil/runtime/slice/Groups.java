package org.trefoil.runtime.slice;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.host.Config;
import org.trefoil.runtime.host.Fields;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.host.Layout;
import org.trefoil.runtime.host.Narrow;
import org.trefoil.runtime.host.Row;

/** Folds rows into groups. The rows have only the key's fields, which come first, and the functions' arguments. */
final class Groups {
    private final List<Call> calls = new ArrayList<>();
    private final Fields narrowing;
    private final Narrow narrow;
    private final Fields fields;
    private final int keyFields;
    /** For each call, the index of its argument or -1. */
    private final int[] arguments;

    private final boolean nullsMatch;
    private final Row[] nulls;
    private final Row[] bytes;
    private final @Nullable Object[] values;
    private final Row identity = new Row();
    private final Row part = new Row();

    /** One group. Its position is that of its first row. */
    final class Group {
        final Row identity = new Row();
        final Row position = new Row();
        int hash;
        long rows;
        private final Row key = new Row();
        private final Tally[] tallies = new Tally[calls.size()];

        Group() {
            Arrays.setAll(tallies, i -> calls.get(i).newTally());
        }

        void add(Row row, Row at) {
            decode(row);
            if (rows++ == 0 || at.orderTo(position) < 0) {
                position.clear().add(at);
                fields.copy(0, keyFields, row, key.clear());
            }
            for (int i = 0; i < tallies.length; i++) {
                tallies[i].add(arguments[i] < 0 ? key : bytes[arguments[i]], value(i), at);
            }
        }

        /** Returns false if the group must be folded anew. */
        boolean remove(Row row, Row at) {
            decode(row);
            boolean holds = !at.sameAs(position);
            for (int i = 0; i < tallies.length; i++) {
                holds &= tallies[i].remove(value(i), at);
            }
            rows--;
            return holds;
        }

        Row store(Row to) {
            Tally.storeBytes(identity, to.clear().addLong(rows));
            Tally.storeBytes(key, to);
            for (Tally tally : tallies) {
                tally.store(to);
            }
            return to;
        }

        Group load(Row stored) {
            ByteBuffer from = ByteBuffer.wrap(stored.data, 0, stored.length);
            rows = from.getLong();
            Tally.loadBytes(from, identity);
            Tally.loadBytes(from, key);
            for (Tally tally : tallies) {
                tally.load(from);
            }
            return this;
        }

        /** The key's fields and then the results. */
        Row results(Row to) {
            to.clear().add(key);
            for (Tally tally : tallies) {
                tally.result(to);
            }
            return to;
        }
    }

    Groups(Host host, Layout input) {
        List<String> names = new ArrayList<>(Config.items(Config.required(host, Attributes.KEY)));
        keyFields = names.size();
        for (String text : Config.items(Config.text(host, Attributes.TOTALS))) {
            calls.add(new Call(text, input, Config.output(host, 0), keyFields + calls.size()));
        }
        arguments = new int[calls.size()];
        for (int i = 0; i < arguments.length; i++) {
            String argument = calls.get(i).argument();
            if (!argument.isEmpty() && names.lastIndexOf(argument) < keyFields) {
                names.add(argument);
            }
            arguments[i] = names.lastIndexOf(argument);
        }
        narrowing = new Fields(input, names, Attributes.TOTALS);
        narrow = Narrow.of(input, names);
        fields = new Fields(narrow, names, null);
        nullsMatch = Config.flag(host, Attributes.NULLS_MATCH);
        nulls = new Row[keyFields];
        for (int i = 0; i < keyFields; i++) {
            nulls[i] = new Row();
            narrow.encode(i, null, nulls[i]);
        }
        bytes = new Row[names.size()];
        Arrays.setAll(bytes, i -> new Row());
        values = new Object[names.size()];
    }

    Layout record() {
        return narrow;
    }

    boolean needOrder() {
        return calls.stream().anyMatch(Call::isFloating);
    }

    /** Replaces the content of {@code to}. */
    Row narrow(Row row, Row to) {
        return narrowing.copy(row, to.clear());
    }

    /** Bytes that the rows of one group share. Valid until the next call. */
    Row identity(Row row, Row position) {
        fields.locate(row);
        fields.copy(0, keyFields, row, identity.clear());
        for (int i = 0; i < keyFields && !nullsMatch; i++) {
            if (fields.copy(i, row, part.clear()).sameAs(nulls[i])) {
                return identity.add(position);
            }
        }
        return identity;
    }

    private void decode(Row row) {
        fields.locate(row);
        for (int i = keyFields; i < values.length; i++) {
            values[i] = fields.value(i, row, bytes[i]);
        }
    }

    private @Nullable Object value(int call) {
        return arguments[call] < 0 ? null : values[arguments[call]];
    }
}
