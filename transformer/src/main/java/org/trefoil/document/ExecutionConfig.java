package org.trefoil.document;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.trefoil.document.xml.XmlElement;

/**
 * The properties that a graph sets for its own run on a Server.
 *
 * @param properties by name, with parameters not pasted
 */
public record ExecutionConfig(Map<String, String> properties) {
    private static final Set<String> HARMLESS = Set.of(
            "classloader_caching",
            "data_service_base_path",
            "debug_mode",
            "enqueue_executions",
            "jobflow_token_tracking",
            "log_level",
            "max_running_concurrently",
            "queueable",
            "skip_check_config",
            "tracking_interval",
            "use_jmx",
            "use_local_context_url",
            "verbose_mode",
            "worker_execution");

    public static ExecutionConfig of(Graph graph) {
        Map<String, String> properties = new TreeMap<>();
        graph.document().global().children("ExecutionConfig").stream()
                .flatMap(config -> config.children().stream())
                .map(XmlElement::properties)
                .forEach(property -> properties.merge(
                        property.getOrDefault("name", ""), property.getOrDefault("value", ""), String::concat));
        return new ExecutionConfig(properties);
    }

    /** Whether a run may be asked to encrypt all that it puts on the disk. */
    public boolean mayEncrypt() {
        return !properties.getOrDefault("encrypt_temp_files", "").strip().matches("(?i)|false");
    }

    /** The properties that can change rows. */
    public Map<String, String> bearingOnRows() {
        Map<String, String> bearing = new TreeMap<>(properties);
        bearing.keySet().retainAll(Set.of("time_zone", "locale", "classpath", "compile_classpath"));
        return bearing;
    }

    /** The first property whose meaning is not known. */
    public Optional<String> unknownProperty() {
        return properties.keySet().stream()
                .filter(name -> !HARMLESS.contains(name)
                        && !name.equals("encrypt_temp_files")
                        && !bearingOnRows().containsKey(name))
                .findFirst();
    }
}
