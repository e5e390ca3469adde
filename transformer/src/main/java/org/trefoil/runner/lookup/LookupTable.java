package org.trefoil.runner.lookup;

import java.util.List;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;

/** Rows that are found by a key. */
public interface LookupTable {
    Schema schema();

    /** The fields that a key's values are compared with. Empty if the table takes any. */
    List<Field> key();

    /** @param fields those that the key's values come from */
    List<Object[]> find(List<Field> fields, Object[] key);

    void put(Object[] row);

    /** In no promised order. */
    List<Object[]> rows();

    void clear();
}
