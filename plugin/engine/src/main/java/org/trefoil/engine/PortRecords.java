package org.trefoil.engine;

import java.util.Objects;
import java.util.function.Consumer;
import org.jetel.graph.InputPort;
import org.jetel.graph.Node;
import org.jetel.graph.OutputPort;
import org.jetel.graph.modelview.MVMetadata;
import org.jetel.graph.modelview.impl.MetadataPropagationResolver;
import org.jetel.metadata.DataFieldMetadata;
import org.jetel.metadata.DataFieldType;
import org.jetel.metadata.DataRecordMetadata;
import org.jetel.metadata.DataRecordParsingType;
import org.jspecify.annotations.Nullable;
import org.trefoil.runtime.Attributes;
import org.trefoil.runtime.Task;

/** The records that a task's edges get when they name no metadata. */
final class PortRecords {
    private final Node node;
    private final MetadataPropagationResolver resolver;
    private final Task task;

    PortRecords(Node node, MetadataPropagationResolver resolver) {
        this.node = node;
        this.resolver = resolver;
        task = Objects.requireNonNull(Task.of(node.getType(), null));
    }

    @Nullable
    MVMetadata input(int port) {
        return switch (task) {
            case GATE, FORK, SEMIJOIN -> port == 0 ? onOutput(0) : null;
            case CAPTURE, LINEAGE -> port > 0 ? onInput(0) : null;
            case MAINTAIN -> port == 1 ? onOutput(0) : null;
            default -> null;
        };
    }

    @Nullable
    MVMetadata output(int port) {
        return switch (task) {
            case GATE, FORK, SEMIJOIN -> onInput(0);
            case CAPTURE -> port < 2 ? plus(Attributes.TAG, DataFieldType.STRING) : onInput(0);
            case MAINTAIN -> minus(0, Attributes.TAG);
            case PROBE -> isBypass(port) ? onInput(0) : plus(Attributes.NUMBER, DataFieldType.LONG);
            case FILL -> minus(port, Attributes.NUMBER);
            case LINEAGE -> plus(Attributes.FIELD, DataFieldType.INTEGER);
            case MERGE -> minus(0, Attributes.FIELD);
            case JOIN -> port == 0 ? null : onInput(Math.max(0, port - 2));
            case MARK -> plus(Attributes.TAG, DataFieldType.STRING);
            case NET -> net();
            case PRINT -> blocks();
            default -> null;
        };
    }

    /** One port is tagged, and two are not. */
    private @Nullable MVMetadata net() {
        boolean taggedOutput = node.getOutputPort(1) == null;
        if (taggedOutput == (node.getInputPort(1) == null)) {
            return onInput(0);
        }
        return taggedOutput ? plus(Attributes.TAG, DataFieldType.STRING) : minus(0, Attributes.TAG);
    }

    private MVMetadata blocks() {
        DataFieldMetadata bytes = new DataFieldMetadata("bytes", DataFieldType.BYTE, (String) null);
        bytes.setEofAsDelimiter(true);
        DataRecordMetadata record = new DataRecordMetadata("trefoil_block", DataRecordParsingType.DELIMITED);
        record.addField(bytes);
        return resolver.createMVMetadata(record, node, "_record0");
    }

    private boolean isBypass(int probeOutput) {
        return attribute(Attributes.LANES, "1").equals(String.valueOf(probeOutput));
    }

    private @Nullable MVMetadata plus(String attribute, DataFieldType type) {
        return changed(0, attribute, record -> {
            if (record.getParsingType() != DataRecordParsingType.DELIMITED) {
                record.setParsingType(DataRecordParsingType.MIXED);
            }
            if (!record.isSpecifiedFieldDelimiter()) {
                record.setFieldDelimiter("|");
            }
            record.addField(new DataFieldMetadata(attribute(attribute, ""), type, (String) null));
        });
    }

    private @Nullable MVMetadata minus(int port, String attribute) {
        return changed(port, attribute, record -> record.delField(attribute(attribute, "")));
    }

    /** An input's record, changed if the attribute names a field. The configuration check reports a bad name. */
    private @Nullable MVMetadata changed(int port, String attribute, Consumer<DataRecordMetadata> change) {
        MVMetadata input = onInput(port);
        if (input == null || !attribute(attribute, "").matches("[A-Za-z_]\\w*")) {
            return input;
        }
        DataRecordMetadata record = input.getModel().duplicate();
        record.setName(record.getName() + "_" + node.getId().replaceAll("\\W", "_"));
        change.accept(record);
        return resolver.createMVMetadata(record, node, "_record" + port);
    }

    private String attribute(String name, String absent) {
        return node.getAttributes().getProperty(name, absent).strip();
    }

    private @Nullable MVMetadata onInput(int number) {
        InputPort port = node.getInputPort(number);
        return port == null ? null : resolver.findMetadata(port.getEdge());
    }

    private @Nullable MVMetadata onOutput(int number) {
        OutputPort port = node.getOutputPort(number);
        return port == null ? null : resolver.findMetadata(port.getEdge());
    }
}
