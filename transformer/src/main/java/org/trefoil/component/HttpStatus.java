package org.trefoil.component;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.trefoil.ctl.edit.Carry;
import org.trefoil.ctl.edit.EditableCode;
import org.trefoil.ctl.facts.Analysis;
import org.trefoil.ctl.facts.Facts;
import org.trefoil.ctl.facts.FieldRef;
import org.trefoil.ctl.facts.Site;
import org.trefoil.ctl.facts.Template;
import org.trefoil.diagnostic.NotUnderstood;
import org.trefoil.document.Code;
import org.trefoil.document.Graph;
import org.trefoil.document.Node;
import org.trefoil.plan.Step;
import org.trefoil.schema.Field;
import org.trefoil.schema.FieldType;
import org.trefoil.schema.Schema;

/**
 * An HTTP_CONNECTOR that gives each answer's status code in a field.
 *
 * @param field it must be appended to the node's output record, unless that has it
 */
public record HttpStatus(Node node, Field field) {
    private static final String MAPPING = "standardOutputMapping";
    private static final String STATUS = "statusCode";
    /** Those that leave all of an answer in the row. */
    private static final Set<String> KNOWN = Set.of(StringUtils.split(
            "url urlInputField requestMethod requestContent requestParameters inputField outputField charset inputMapping"
                    + " standardOutputMapping errorOutputMapping redirectErrorOutput headerProperties rawHeaders requestCookies"
                    + " addInputFieldsAsParameters addInputFieldsAsParametersTo ignoredFields multipartEntities inFileUrl"
                    + " authenticationMethod username password consumerKey consumerSecret oAuthAccessToken responseCookies"
                    + " oAuthAccessTokenSecret oAuth2Connection keyStore keyStorePassword keyAlias keyPassword trustStore"
                    + " trustStorePassword disableSSLCertValidation streaming timeout retryCount retryDelay"));

    private static final Schema RESPONSE = Schema.of(
            "Response",
            List.of(
                    Field.of("content", FieldType.STRING),
                    Field.of("contentByte", FieldType.BYTE),
                    Field.of("outputFilePath", FieldType.STRING),
                    Field.of(STATUS, FieldType.INTEGER),
                    Field.of("header", FieldType.STRING).with("containerType", "map"),
                    Field.of("rawHeaders", FieldType.STRING).with("containerType", "list"),
                    Field.of("errorMessage", FieldType.STRING)));
    private static final Schema REQUEST = Schema.of(
            "Attributes",
            Stream.of("URL", "requestMethod", "requestContent")
                    .map(name -> Field.of(name, FieldType.STRING))
                    .toList());

    /**
     * Throws {@link NotUnderstood} if the status cannot be had.
     *
     * @param unused a name that no field has
     */
    public static HttpStatus of(Step step, Graph graph, String unused) {
        Node node = step.node();
        node.settings().forEach((key, raw) -> {
            if (!KNOWN.contains(key) && !key.startsWith("gui") && !raw.isEmpty() && !raw.equals("false")) {
                throw new NotUnderstood("has the attribute " + key + ", with which its answers are not known to last");
            }
        });
        Optional<Code> mapping = graph.code(node, MAPPING, "", "charset");
        return mapping.isPresent()
                ? mapped(step, graph, mapping.get(), Field.of(unused, FieldType.INTEGER))
                : byName(step);
    }

    private static HttpStatus mapped(Step step, Graph graph, Code code, Field added) {
        Schema output = step.output(0).schema();
        Site site = Site.of(Template.TRANSFORM, List.of(step.input(0).schema(), RESPONSE, REQUEST), List.of(output));
        Facts facts = Analysis.analyse(code.script(), site);
        return output.fields().stream()
                .filter(field -> facts.copyOf(0, field.name()).equals(Optional.of(new FieldRef(1, STATUS))))
                .filter(field -> isCached(step, field) && code.whyNotPlain().isEmpty())
                .findFirst()
                .map(field -> new HttpStatus(step.node(), field))
                .orElseGet(() -> {
                    EditableCode editable = EditableCode.script(code.raw(), code::rawImport, graph.parameters()::value);
                    String note = "\t$out.0." + added.name() + " = $in.1." + STATUS + ";\n";
                    return new HttpStatus(
                            step.node()
                                    .with(
                                            MAPPING,
                                            Widening.done(Carry.after(editable, site, note))
                                                    .text()),
                            added);
                });
    }

    /** Without a mapping, the engine fills fields by their names. */
    private static HttpStatus byName(Step step) {
        Field status = RESPONSE.field(STATUS);
        if (step.output(0).schema().fields().stream()
                .filter(field -> field.name().equalsIgnoreCase(STATUS))
                .anyMatch(field ->
                        !field.name().equals(STATUS) || !field.holdsExactly(status) || !isCached(step, field))) {
            throw new NotUnderstood("has a field " + STATUS + " that is not known to hold the answer's");
        }
        return new HttpStatus(step.node(), status);
    }

    private static boolean isCached(Step step, Field field) {
        return step.copied(0, field.name(), 0).isEmpty();
    }
}
