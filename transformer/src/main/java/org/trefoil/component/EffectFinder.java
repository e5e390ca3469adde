package org.trefoil.component;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.trefoil.ctl.facts.Builtin;
import org.trefoil.ctl.facts.Facts;
import org.trefoil.ctl.facts.Finding;
import org.trefoil.ctl.facts.Symbols;
import org.trefoil.ctl.syntax.CtlSyntaxException;
import org.trefoil.ctl.syntax.Expr;
import org.trefoil.document.Code;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.document.Resource;
import org.trefoil.plan.Step;
import org.trefoil.plan.Transform;

/** Finds the {@link Effects} of the nodes of one graph. A component type that is not listed here may do anything. */
public final class EffectFinder {
    private static final Set<String> READERS = words(
            "FLAT_FILE_READER DELIMITED_DATA_READER FIXLEN_DATA_READER CLOVER_READER PARALLEL_READER DBF_DATA_READER"
                    + " XML_EXTRACT XML_READER XML_XPATH_READER JSON_EXTRACT JSON_READER XLS_READER SPREADSHEET_READER"
                    + " PARQUET_READER COMPLEX_DATA_READER EDIFACT_READER X12_READER HL7_READER");
    private static final Set<String> WRITERS = words(
            "FLAT_FILE_WRITER DELIMITED_DATA_WRITER FIXLEN_DATA_WRITER CLOVER_WRITER DBF_DATA_WRITER STRUCTURE_WRITER"
                    + " XML_WRITER EXT_XML_WRITER JSON_WRITER XLS_WRITER SPREADSHEET_WRITER PARQUET_WRITER"
                    + " EDIFACT_WRITER X12_WRITER");
    private static final Set<String> OTHERS = words(
            "TRASH DATA_GENERATOR SORT_WITHIN_GROUPS CHECK_FOREIGN_KEY SEQUENCE_CHECKER KEY_GEN COMBINE PIVOT META_PIVOT"
                    + " LOOKUP_TABLE_READER_WRITER DB_INPUT_TABLE DBJOIN DB_OUTPUT_TABLE DB_EXECUTE");
    private static final Set<String> WRITTEN_FILES = words("debugFilename errorLog incrementalFile");
    private static final Pattern READ_FILE = Pattern.compile("\\w+(URL|Url|Uri)|schema");
    private static final Pattern WORD = Pattern.compile("\\w+");

    private final Graph graph;
    private final FileUrls urls;
    private final Map<String, Resource> byId = new HashMap<>();
    private final Map<List<Object>, List<Resource>> byName = new HashMap<>();

    public EffectFinder(Graph graph) {
        this.graph = graph;
        this.urls = new FileUrls(graph);
        for (Resource resource : graph.resources()) {
            if (resource.kind() == Resource.Kind.LOOKUP_TABLE || resource.kind() == Resource.Kind.SEQUENCE) {
                byId.put(resource.id(), resource);
                byName.computeIfAbsent(List.of(resource.kind(), resource.name()), key -> new ArrayList<>())
                        .add(resource);
            }
        }
    }

    private static Set<String> words(String text) {
        return Set.of(StringUtils.split(text));
    }

    /** The places behind a raw URL. */
    public List<Place> places(String url) {
        return urls.of(url);
    }

    /** As {@link #of(Node)}, but it trusts a declared stage and knows from the facts what code only reads. */
    public Effects of(Step step) {
        Optional<Transform> transform = step.transform();
        if (transform.isEmpty()) {
            return of(step.node());
        }
        Effects own =
                step.node().resolved("lookupTable").map(id -> lookup(id, false)).orElse(Effects.NONE);
        Facts facts = transform.get().facts();
        if (!facts.effectFree()) {
            return of(step.node());
        }
        for (String name : facts.uses().lookups()) {
            own = own.plus(named(Resource.Kind.LOOKUP_TABLE, name, false));
        }
        for (String name : facts.uses().sequences()) {
            own = own.plus(named(Resource.Kind.SEQUENCE, name, true));
        }
        return own.plus(Effects.reading(facts.uses().dictionary().stream()
                        .map(name -> Place.named(Place.Kind.DICTIONARY, name))
                        .toList()))
                .plus(facts.why(Finding.Kind.NON_DETERMINISM)
                        .map(Effects::varying)
                        .orElse(Effects.NONE));
    }

    /** Whether its type is one of the engine's own that are listed here. */
    static boolean knows(Node node) {
        return Lifter.knows(node) || Stream.of(READERS, WRITERS, OTHERS).anyMatch(set -> set.contains(node.type()));
    }

    public Effects of(Node node) {
        String type = node.type();
        if (!knows(node)) {
            return Effects.unknown("is a " + type + ", whose effects Trefoil cannot see");
        }
        List<NodeText> texts = NodeText.of(graph, node);
        Effects effects = type.startsWith("DB_") || type.equals("DBJOIN")
                ? DatabaseAccess.of(node, texts)
                : readsClock(node) ? Effects.varying("fills a field with the time") : Effects.NONE;
        for (NodeText text : texts) {
            effects = effects.plus(
                    switch (text.kind()) {
                        case SCRIPT, FILTER -> ctl(text);
                        case JAVA ->
                            JavaSource.suspectName(graph.parameters().resolve(text.raw()))
                                    .map(name -> Effects.unknown("is written in Java that uses " + name))
                                    .orElse(Effects.NONE);
                        case CLASS, UNREADABLE -> Effects.unknown("runs code that Trefoil cannot read");
                        case PLAIN -> text.linked() ? sequencesIn(text) : setting(node, text);
                    });
        }
        return effects;
    }

    private boolean readsClock(Node node) {
        return READERS.contains(node.type())
                && graph.outputs(node.id()).stream()
                        .flatMap(edge -> edge.schema().stream())
                        .flatMap(schema -> schema.fields().stream())
                        .flatMap(field -> field.attribute("auto_filling").stream())
                        .anyMatch(function -> function.matches("(?i)(reader|row)_timestamp"));
    }

    private Effects setting(Node node, NodeText text) {
        String key = text.key();
        if (WRITTEN_FILES.contains(key)) {
            return Effects.writing(urls.of(text.raw()));
        }
        if (key.equals("fileURL") && WRITERS.contains(node.type())) {
            boolean several = Stream.of("recordsPerFile", "bytesPerFile", "partitionKey")
                    .anyMatch(splitting -> node.raw(splitting).isPresent());
            boolean numbered = node.resolved(key).orElse("").matches("(?s).*[#$].*");
            return Effects.writing(urls.of(several && !numbered ? "${}" : text.raw()));
        }
        if (READ_FILE.matcher(key).matches()) {
            return Effects.reading(urls.of(text.raw()));
        }
        if (key.equals("lookupTable") || key.equals("partition")) {
            boolean fills = node.type().equals("LOOKUP_TABLE_READER_WRITER")
                    && !graph.inputs(node.id()).isEmpty();
            return lookup(node.resolved(key).orElse(""), fills || node.flag("freeLookupTable", false));
        }
        return key.equals("randomFields") ? Effects.varying("makes random values") : sequencesIn(text);
    }

    /** Mappings and generators name sequences by id. */
    private Effects sequencesIn(NodeText text) {
        return WORD.matcher(graph.parameters().resolve(text.raw()))
                .results()
                .flatMap(word -> Optional.ofNullable(byId.get(word.group())).stream())
                .filter(resource -> resource.kind() == Resource.Kind.SEQUENCE)
                .map(resource -> use(resource, true))
                .reduce(Effects.NONE, Effects::plus);
    }

    private Effects ctl(NodeText text) {
        Code code = text.code().orElseThrow();
        try {
            return expressions(
                    text.expressions(),
                    text.kind() == NodeText.Kind.FILTER
                            ? Set.of()
                            : code.script().functions().stream()
                                    .map(own -> own.name().text())
                                    .collect(Collectors.toSet()));
        } catch (CtlSyntaxException e) {
            return Effects.unknown("has CTL that does not parse");
        }
    }

    private Effects expressions(Stream<?> syntax, Set<String> ownFunctions) {
        return syntax.map(part -> expression(part, ownFunctions)).reduce(Effects.NONE, Effects::plus);
    }

    private Effects expression(Object part, Set<String> ownFunctions) {
        if (part instanceof Expr.Lookup lookup) {
            return named(
                    Resource.Kind.LOOKUP_TABLE,
                    lookup.table().text(),
                    lookup.operation().text().equals("put"));
        } else if (part instanceof Expr.Sequence sequence) {
            return named(Resource.Kind.SEQUENCE, sequence.sequence().text(), true);
        } else if (part instanceof Expr.Dictionary entry) {
            return Effects.writing(
                    List.of(Place.named(Place.Kind.DICTIONARY, entry.entry().text())));
        } else if (part instanceof Expr.Call call && !Symbols.isChoice(call)) {
            String name = call.function().text();
            return switch (Builtin.named(name, call.arguments().size()).kind()) {
                case UNKNOWN ->
                    ownFunctions.contains(name) || name.equals("raiseError")
                            ? Effects.NONE
                            : Effects.unknown("calls the unknown function " + name + "()");
                case NON_DETERMINISTIC, EFFECT -> Effects.varying("calls " + name + "()");
                default -> Effects.NONE;
            };
        }
        return Effects.NONE;
    }

    private Effects named(Resource.Kind kind, String name, boolean writes) {
        return byName.getOrDefault(List.of(kind, name), List.of()).stream()
                .map(resource -> use(resource, writes))
                .reduce(Effects::plus)
                .orElseGet(() -> Effects.unknown("names " + name + ", which its graph does not declare"));
    }

    private Effects lookup(String id, boolean writes) {
        Resource table = byId.get(id);
        return table == null
                ? Effects.unknown("names a lookup table that its graph does not declare")
                : use(table, writes);
    }

    /** A lookup table in memory has read its file before the first phase. */
    private Effects use(Resource resource, boolean writes) {
        boolean sequence = resource.kind() == Resource.Kind.SEQUENCE;
        List<Place> places = new ArrayList<>();
        places.add(Place.named(sequence ? Place.Kind.SEQUENCE : Place.Kind.LOOKUP, resource.id()));
        String type = resource.resolved("type").orElse("");
        if (type.equalsIgnoreCase("dbLookup")) {
            places.add(DatabaseAccess.ANY_TABLE);
        } else if (sequence || !type.matches("(?i)(simple|range)Lookup")) {
            resource.raw("fileURL").ifPresent(url -> places.addAll(urls.of(url)));
        }
        return writes ? Effects.writing(places) : Effects.reading(places);
    }
}
