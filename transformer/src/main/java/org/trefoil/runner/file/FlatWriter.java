package org.trefoil.runner.file;

import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.trefoil.ctl.eval.RowType;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.file.TextLayout.Column;
import org.trefoil.runtime.host.Printer;
import org.trefoil.runtime.host.Row;
import org.trefoil.schema.Field;
import org.trefoil.schema.Schema;
import org.trefoil.schema.keys.Keys;

/** FLAT_FILE_WRITER. */
public final class FlatWriter implements TargetWriter.Format {
    private record Cell(Column column, String delimiter) {}

    private final List<Cell> cells = new ArrayList<>();
    private final RowType type;
    private final String quote;
    private final String recordDelimiter;
    private final String headerDelimiter;
    private final Charset charset;
    private final boolean header;
    private final boolean skipLastDelimiter;

    private FlatWriter(Schema schema, Attributes attributes) {
        TextLayout layout = new TextLayout(schema, attributes, "\"");
        type = new RowType(schema);
        quote = StringUtils.left(layout.quotes(), 1);
        recordDelimiter = first(layout.recordDelimiters());
        charset = attributes.charset();
        if (charset.equals(StandardCharsets.UTF_16)) {
            throw new Refusal("the charset UTF-16, in which the engine marks the byte order of every field");
        }
        header = attributes.flag("outputFieldNames", false);
        skipLastDelimiter = attributes.flag("skipLastRecordDelimiter", false);
        List<String> excluded = Keys.names(attributes.text("excludeFields").orElse(""), schema);
        List<Column> all = layout.columns();
        // After a header of fixed length the engine writes every alternative.
        headerDelimiter =
                all.get(all.size() - 1).size() > 0 ? String.join("", layout.recordDelimiters()) : recordDelimiter;
        List<Column> written = all.stream()
                .filter(column -> !excluded.contains(column.field().name()))
                .toList();
        for (Column column : written) {
            boolean last = cells.size() == written.size() - 1;
            Column ending = last ? all.get(all.size() - 1) : column;
            if ((column.size() > 0) != (ending.size() > 0)) {
                throw new Refusal("excludeFields that leave a last field of another kind, fixed or delimited");
            }
            cells.add(new Cell(column, column.size() > 0 ? "" : first(layout.delimiters(ending, last))));
        }
    }

    public static Component create(Setup setup) {
        // Left in old graphs. The engine reads neither.
        setup.attributes().ignore("OneRecordPerLine", "dataPolicy");
        return new TargetWriter(setup, new FlatWriter(setup.input(0), setup.attributes()));
    }

    /** The task that gives a writer's bytes, here as one block. */
    public static Component print(Setup setup) {
        FlatWriter format = new FlatWriter(setup.input(0), setup.attributes());
        return ports -> {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            format.write(text, ports.input(0), true);
            if (text.size() > 0 || !ports.input(0).isEmpty()) {
                ports.write(0, new Object[] {text.toByteArray()});
            }
        };
    }

    /** For a task that keeps the bytes of each row. */
    public static Printer printer(Schema schema, Attributes attributes, Function<Row, Object[]> values) {
        FlatWriter format = new FlatWriter(schema, attributes);
        return new Printer() {
            @Override
            public Row header(Row to) throws IOException {
                ByteArrayOutputStream text = new ByteArrayOutputStream();
                format.write(text, List.of(), true);
                return to.add(text.toByteArray(), 0, text.size());
            }

            @Override
            public Row print(Row row, int first, int end, Row to) throws IOException {
                StringWriter text = new StringWriter();
                Object[] fields = values.apply(row);
                for (Cell cell : format.cells.subList(first, end)) {
                    format.write(text, cell, format.text(fields, cell.column().position()));
                }
                if (first < end && end == format.cells.size()) {
                    text.write(format.recordDelimiter);
                }
                try {
                    ByteBuffer bytes = format.charset.newEncoder().encode(CharBuffer.wrap(text.getBuffer()));
                    return to.add(bytes.array(), bytes.arrayOffset(), bytes.arrayOffset() + bytes.limit());
                } catch (CharacterCodingException e) {
                    throw format.lacking(e);
                }
            }
        };
    }

    private static String first(List<String> alternatives) {
        return alternatives.isEmpty() ? "" : alternatives.get(0);
    }

    @Override
    public void write(OutputStream out, List<Object[]> rows, boolean fileIsEmpty) throws IOException {
        try (Writer writer = new BufferedWriter(new OutputStreamWriter(out, charset.newEncoder()))) {
            if (header && fileIsEmpty) {
                for (Cell cell : cells) {
                    Field field = cell.column().field();
                    write(
                            writer,
                            cell,
                            field.attribute("label")
                                    .filter(label -> !label.isEmpty())
                                    .orElse(field.name()));
                }
                writer.write(headerDelimiter);
            }
            int left = rows.size();
            for (Object[] row : rows) {
                for (Cell cell : cells) {
                    write(writer, cell, text(row, cell.column().position()));
                }
                if (--left > 0 || !skipLastDelimiter) {
                    writer.write(recordDelimiter);
                }
            }
        } catch (CharacterCodingException e) {
            throw lacking(e);
        }
    }

    private Failure lacking(CharacterCodingException cause) {
        return new Failure("A value has a character that the charset " + charset + " lacks", cause);
    }

    private String text(Object[] row, int position) {
        try {
            return row[position] instanceof byte[] bytes
                    ? charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString()
                    : type.format(position, row[position]);
        } catch (CharacterCodingException e) {
            throw new Refusal("bytes in a flat file that are not text in its charset");
        }
    }

    private void write(Writer writer, Cell cell, String text) throws IOException {
        int size = cell.column().size();
        if (size > 0) {
            writer.write(StringUtils.rightPad(StringUtils.left(text, size), size));
        } else {
            writer.write(quote.isEmpty() ? text : quote + text.replace(quote, quote + quote) + quote);
        }
        writer.write(cell.delimiter());
    }
}
