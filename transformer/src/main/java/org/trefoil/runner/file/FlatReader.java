package org.trefoil.runner.file;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.trefoil.ctl.eval.CtlFailure;
import org.trefoil.ctl.eval.RowType;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Run;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.file.SourceUrls.Source;
import org.trefoil.schema.Schema;

/** FLAT_FILE_READER, and the files of lookup tables. */
public final class FlatReader {
    private enum Policy {
        STRICT,
        CONTROLLED,
        LENIENT
    }

    /** The first fault of a record. Records and fields count from 1. */
    private record Fault(int record, int field, String raw, String cause) {}

    private final Run run;
    private final Schema schema;
    private final Object[] blank;
    private final RowType type;
    private final TextScanner.Format format;
    private final TextLayout layout;
    private final Charset charset;
    private final Policy policy;
    private final int mostErrors;
    private int errors;
    private @Nullable TextScanner previous;

    private FlatReader(Run run, Schema schema, Attributes attributes, boolean checking) {
        this.run = run;
        this.schema = schema;
        type = new RowType(schema);
        blank = type.blank();
        layout = new TextLayout(schema, attributes, "");
        format = new TextScanner.Format(layout, attributes, attributes.flag("verbose", false) || checking);
        charset = attributes.charset();
        policy = attributes.choice("dataPolicy", Policy.STRICT);
        mostErrors = attributes.integer("maxErrorCount", Integer.MAX_VALUE);
        if (layout.holdsBytes() && policy != Policy.STRICT) {
            throw new Refusal("a byte field in a flat file whose dataPolicy is not strict");
        }
    }

    public static Component create(Setup setup) {
        setup.ports(0, 1, 1, 2);
        Attributes attributes = setup.attributes();
        // Left in old graphs by readers that came before this one. The engine reads none of them.
        attributes.ignore(
                "DataPolicy", "OneRecordPerLine", "byteMode", "enableIncomplete", "startRecord", "finalRecord");
        Schema schema = setup.output(0);
        int headerRows = headerRows(schema, attributes);
        Optional<RowType> errorPort =
                setup.outputs().stream().skip(1).findFirst().map(RowType::new);
        int errorFields = errorPort.map(port -> port.schema().fields().size()).orElse(4);
        if (errorFields != 4 && errorFields != 5) {
            throw new Failure("The record on the error port does not have 4 or 5 fields");
        }
        boolean checking = errorPort.isPresent() || headerRows > 0 || attributes.integer("skipRows", 0) > 0;
        FlatReader reader = new FlatReader(setup.run(), schema, attributes, checking);
        return new SourceReader(
                setup,
                headerRows,
                1,
                (source, ports) -> reader.new Lines(source, fault -> {
                    if (errorPort.isEmpty()) {
                        setup.run().log("WARN " + setup.node().id() + ": " + reader.describe(source, fault));
                        return;
                    }
                    String message = fault.cause() + " in record " + fault.record() + ", field " + fault.field()
                            + " (\"" + schema.fields().get(fault.field() - 1).name() + "\")";
                    Object[] all = {fault.record(), fault.field(), fault.raw(), message, source.name()};
                    Object[] row = new Object[errorFields];
                    Arrays.setAll(row, i -> errorPort.get().store(i, all[i]));
                    ports.write(1, row);
                }));
    }

    /** All rows of a lookup table's file, none of which may be bad. */
    public static List<Object[]> readAll(Run run, Schema schema, Attributes table, Source source) throws IOException {
        FlatReader reader = new FlatReader(run, schema, table, headerRows(schema) > 0);
        Lines lines = reader.new Lines(source, fault -> {});
        IntStream.range(0, headerRows(schema)).forEach(header -> lines.skip());
        return Stream.generate(lines::next).takeWhile(Objects::nonNull).toList();
    }

    /** The rows that a reader skips in each file. */
    static int headerRows(Schema schema, Attributes reader) {
        int stated = reader.integer("skipSourceRows", headerRows(schema));
        return reader.flag("skipFirstLine", false) ? Math.max(stated, 1) : stated;
    }

    private static int headerRows(Schema schema) {
        return NumberUtils.toInt(schema.attribute("skipSourceRows").orElse("0"));
    }

    private String describe(Source source, Fault fault) {
        String name =
                source.file() == null ? source.name() : run.graph().project().url(source.file());
        return name + ", record " + fault.record() + ", field "
                + schema.fields().get(fault.field() - 1).name() + ": " + fault.cause();
    }

    private final class Lines implements SourceReader.Cursor, TextScanner.Sink {
        private final Source source;
        private final Consumer<Fault> controlled;
        private final TextScanner scanner;
        private Object[] row = blank;
        private int record;
        private int badField;
        private String cause = "";

        Lines(Source source, Consumer<Fault> controlled) throws IOException {
            this.source = source;
            this.controlled = controlled;
            CodingErrorAction onError = policy == Policy.LENIENT ? CodingErrorAction.REPLACE : CodingErrorAction.REPORT;
            if (previous != null && previous.hasNext() && !format.checking()) {
                throw new Refusal("numSourceRecords over several files here, as the engine then mixes their rows up");
            }
            scanner = new TextScanner(format, source.text(charset, onError));
            previous = scanner;
        }

        @Override
        public boolean skip() {
            return scanner.skip();
        }

        @Override
        public Object @Nullable [] next() {
            while (scanner.hasNext()) {
                record++;
                row = blank.clone();
                badField = 0;
                scanner.next(this);
                if (badField == 0) {
                    return row;
                }
                Fault fault = new Fault(record, badField, scanner.lastRecord(), cause);
                if (policy == Policy.STRICT) {
                    throw new Failure(describe(source, fault));
                }
                if (policy == Policy.CONTROLLED) {
                    controlled.accept(fault);
                    if (++errors > mostErrors) {
                        throw new Failure(
                                "More than " + mostErrors + " rows are bad. The last is " + describe(source, fault));
                    }
                }
            }
            return null;
        }

        @Override
        public void field(int position, String text) {
            try {
                // A byte field takes the file's own bytes, one for each character.
                boolean bytes = layout.columns().get(position).holdsBytes();
                row[position] = type.parse(
                        position, bytes ? new String(text.getBytes(charset), StandardCharsets.ISO_8859_1) : text);
            } catch (CtlFailure e) {
                malformed(position, String.valueOf(e.getMessage()));
            }
        }

        @Override
        public void malformed(int position, String why) {
            if (badField == 0) {
                badField = position + 1;
                cause = why;
            }
        }
    }
}
