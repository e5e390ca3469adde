package org.trefoil.runner.code;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.trefoil.ctl.eval.Environment;
import org.trefoil.document.Resource;
import org.trefoil.runner.core.Attributes;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Run;

/** The sequences of a run. A SIMPLE_SEQUENCE goes on from run to run, in a file that the engine can read too. */
final class Sequences {
    private final Run run;
    private final Map<String, Counter> counters = new HashMap<>();

    /** Sequences on one file draw from it in turn. */
    private final Map<Path, Position> files = new HashMap<>();

    private Sequences(Run run) {
        this.run = run;
    }

    static Sequences of(Run run) {
        return run.shared(Sequences.class, () -> new Sequences(run));
    }

    Environment.Sequence get(Resource resource) {
        return counters.computeIfAbsent(resource.id(), unknown -> create(new Attributes(resource)));
    }

    private Counter create(Attributes attributes) {
        String type = attributes.text("type").orElse("SIMPLE_SEQUENCE");
        long start = attributes.number("start", 0);
        attributes.ignore("cached", "fileURL");
        Position position = switch (type) {
            case "SIMPLE_SEQUENCE" ->
                files.computeIfAbsent(run.path(attributes.url("fileURL")), file -> open(file, start));
            case "PRIMITIVE_SEQUENCE" -> new Position(start);
            default -> throw new Refusal("a sequence of the type " + type);
        };
        Counter counter = new Counter(start, attributes.number("step", 1), position);
        attributes.refuseUnread();
        return counter;
    }

    private Position open(Path file, long start) {
        Position position = new Position(saved(file).orElse(start));
        run.atEnd(succeeded -> {
            if (position.changed) {
                Files.write(
                        file,
                        ByteBuffer.allocate(Long.BYTES).putLong(position.next).array());
            }
        });
        return position;
    }

    private static Optional<Long> saved(Path file) {
        try {
            return Files.exists(file)
                    ? Optional.of(ByteBuffer.wrap(Files.readAllBytes(file)).getLong())
                    : Optional.empty();
        } catch (IOException | BufferUnderflowException e) {
            throw new Failure("The sequence's file " + file + " is unreadable or damaged", e);
        }
    }

    private static final class Position {
        private long next;
        private boolean changed;

        Position(long next) {
            this.next = next;
        }

        void moveTo(long other) {
            next = other;
            changed = true;
        }
    }

    private static final class Counter implements Environment.Sequence {
        private final long start;
        private final long step;
        private final Position position;
        private long current;

        Counter(long start, long step, Position position) {
            this.start = start;
            this.step = step;
            this.position = position;
            current = position.next;
        }

        @Override
        public long next() {
            current = position.next;
            position.moveTo(current + step);
            return current;
        }

        @Override
        public long current() {
            return current;
        }

        @Override
        public void reset() {
            current = start;
            position.moveTo(start);
        }
    }
}
