package org.trefoil.runner.file;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.file.SourceUrls.Source;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/**
 * CLOVER_READER and CLOVER_WRITER, in a lossless format that only this runner reads. A file is one or more blocks, each
 * a mark, the types of the fields, a count, and the rows.
 */
public final class CloverFiles {
    private static final long MARK = 0x5472_6566_6f69_6c31L;

    private enum Tag {
        NULL,
        STRING,
        INTEGER,
        LONG,
        NUMBER,
        DECIMAL,
        DATE,
        BOOLEAN,
        BYTES,
        LIST,
        MAP
    }

    private static final List<Tag> TAGS = List.of(Tag.values());

    private CloverFiles() {}

    public static Component writer(Setup setup) {
        setup.attributes().ignore("compressLevel", "saveIndex", "saveMetadata");
        String types = types(setup.input(0));
        return new TargetWriter(setup, (stream, rows, fileIsEmpty) -> {
            DataOutputStream out = new DataOutputStream(stream);
            out.writeLong(MARK);
            write(out, types);
            out.writeInt(rows.size());
            for (Object[] row : rows) {
                for (Object value : row) {
                    write(out, value);
                }
            }
        });
    }

    public static Component reader(Setup setup) {
        setup.ports(0, 1, 1, Setup.ANY);
        Schema schema = setup.output(0);
        setup.outputs().forEach(other -> Setup.requireAlike(schema, other));
        int headerRows = setup.attributes().integer("skipSourceRows", 0);
        return new SourceReader(setup, headerRows, setup.outputs().size(), (source, ports) -> {
            Queue<Object[]> rows = readAll(source, schema);
            return new SourceReader.Cursor() {
                @Override
                public boolean skip() {
                    return rows.poll() != null;
                }

                @Override
                public Object @Nullable [] next() {
                    return rows.poll();
                }
            };
        });
    }

    private static Queue<Object[]> readAll(Source source, Schema schema) throws IOException {
        Queue<Object[]> rows = new ArrayDeque<>();
        try (InputStream stream = source.open(StandardCharsets.UTF_8)) {
            ByteBuffer in = ByteBuffer.wrap(stream.readAllBytes());
            do {
                if (in.getLong() != MARK) {
                    throw new Failure(source.name() + " is damaged, or was not written by the built-in runner");
                }
                if (!types(schema).equals(read(in))) {
                    throw new Failure("The fields in " + source.name() + " are not those of " + schema.name());
                }
                for (int left = in.getInt(); left > 0; left--) {
                    Object[] row = new Object[schema.fields().size()];
                    Arrays.setAll(row, i -> read(in));
                    rows.add(row);
                }
            } while (in.hasRemaining());
        } catch (BufferUnderflowException | IndexOutOfBoundsException | NumberFormatException e) {
            throw new Failure(source.name() + " is damaged", e);
        }
        return rows;
    }

    private static String types(Schema schema) {
        return schema.fields().stream()
                .map(field -> field.container() + " " + field.type()
                        + (field.type() == FieldType.DECIMAL ? " " + field.precision() + "." + field.scale() : ""))
                .collect(Collectors.joining(","));
    }

    public @SuppressWarnings({"EnumOrdinal", "JavaUtilDate"
    }) // The order of the tags is the format. Date is the runner's type.
    static void write(DataOutputStream out, @Nullable Object value) throws IOException {
        if (value == null) {
            out.write(Tag.NULL.ordinal());
        } else if (value instanceof String || value instanceof BigDecimal) {
            String text = value.toString();
            out.write((value instanceof String ? Tag.STRING : Tag.DECIMAL).ordinal());
            byte[] characters = new byte[Character.BYTES * text.length()];
            for (int i = 0; i < text.length(); i++) {
                characters[2 * i] = (byte) (text.charAt(i) >> 8);
                characters[2 * i + 1] = (byte) text.charAt(i);
            }
            out.writeInt(text.length());
            out.write(characters);
        } else if (value instanceof Integer number) {
            out.write(Tag.INTEGER.ordinal());
            out.writeInt(number);
        } else if (value instanceof Long number) {
            out.write(Tag.LONG.ordinal());
            out.writeLong(number);
        } else if (value instanceof Double number) {
            out.write(Tag.NUMBER.ordinal());
            out.writeDouble(number);
        } else if (value instanceof Date date) {
            out.write(Tag.DATE.ordinal());
            out.writeLong(date.getTime());
        } else if (value instanceof Boolean flag) {
            out.write(Tag.BOOLEAN.ordinal());
            out.writeBoolean(flag);
        } else if (value instanceof byte[] bytes) {
            out.write(Tag.BYTES.ordinal());
            out.writeInt(bytes.length);
            out.write(bytes);
        } else if (value instanceof List<?> list) {
            out.write(Tag.LIST.ordinal());
            out.writeInt(list.size());
            for (Object element : list) {
                write(out, element);
            }
        } else if (value instanceof Map<?, ?> map) {
            out.write(Tag.MAP.ordinal());
            out.writeInt(map.size());
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                write(out, entry.getKey());
                write(out, entry.getValue());
            }
        } else {
            throw new Refusal("a record inside a variant in a Clover file");
        }
    }

    public static @Nullable Object read(ByteBuffer in) {
        return switch (TAGS.get(in.get())) {
            case NULL -> null;
            case STRING -> readText(in);
            case DECIMAL -> new BigDecimal(readText(in));
            case INTEGER -> in.getInt();
            case LONG -> in.getLong();
            case NUMBER -> in.getDouble();
            case DATE -> Date.from(Instant.ofEpochMilli(in.getLong()));
            case BOOLEAN -> in.get() != 0;
            case BYTES -> {
                byte[] bytes = new byte[readSize(in)];
                in.get(bytes);
                yield bytes;
            }
            case LIST -> {
                List<@Nullable Object> list = new ArrayList<>();
                IntStream.range(0, readSize(in)).forEach(i -> list.add(read(in)));
                yield list;
            }
            case MAP -> {
                Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
                IntStream.range(0, readSize(in)).forEach(i -> map.put(read(in), read(in)));
                yield map;
            }
        };
    }

    private static String readText(ByteBuffer in) {
        char[] text = new char[readSize(in)];
        for (int i = 0; i < text.length; i++) {
            text[i] = in.getChar();
        }
        return new String(text);
    }

    private static int readSize(ByteBuffer in) {
        return Objects.checkIndex(in.getInt(), in.remaining() + 1);
    }
}
