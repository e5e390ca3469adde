package org.trefoil.runner;

import static org.trefoil.runtime.Attributes.TASK;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.trefoil.document.Node;
import org.trefoil.runner.core.Component;
import org.trefoil.runner.core.Failure;
import org.trefoil.runner.core.Refusal;
import org.trefoil.runner.core.Run;
import org.trefoil.runner.core.Setup;
import org.trefoil.runner.file.FlatWriter;
import org.trefoil.runtime.Task;
import org.trefoil.runtime.dispatch.Tasks;
import org.trefoil.runtime.host.Host;
import org.trefoil.runtime.state.State;

/** Trefoil's own nodes in one run, stock or plugin. They run on Trefoil's own copy of the runtime, not on the project's jar. */
final class TaskComponents {
    private final List<Host> hosts = new ArrayList<>();
    private @Nullable State state;

    static Component create(Setup setup) {
        Node node = setup.node();
        Task task = Task.of(node.type(), node.resolved(TASK).orElse(null));
        if (task == null) {
            throw new Refusal("the component " + node.type());
        }
        node.attributes().keySet().forEach(setup.attributes()::ignore);
        TaskComponents all = setup.run().shared(TaskComponents.class, TaskComponents::new);
        TaskHost host = new TaskHost(setup, task, all.hosts);
        all.hosts.add(host);
        setup.atGraphStart(() -> Tasks.check(host));
        if (task == Task.PRINT) {
            return FlatWriter.print(setup);
        }
        if (task == Task.OPEN) {
            boolean hasCommitHook = node.type().equals(task.pluginType());
            setup.run().atEnd(succeeded -> all.end(succeeded && hasCommitHook));
        }
        return ports -> {
            host.connect(ports);
            try {
                all.run(host, setup.run());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new Failure("The run was interrupted", e);
            } finally {
                host.disconnect();
            }
        };
    }

    private void run(Host host, Run run) throws IOException, InterruptedException {
        if (!host.task().usesState()) {
            Path folder = Files.createTempDirectory("trefoil-");
            run.atEnd(succeeded -> PathUtils.deleteDirectory(folder));
            Tasks.run(host, folder);
        } else if (host.task() == Task.OPEN) {
            if (state != null && state.isOpen()) {
                throw new Failure("The graph has a state open already");
            }
            state = new State(host);
        } else if (state == null) {
            throw new Failure("No state is open");
        } else {
            Tasks.run(host, state);
        }
    }

    private void end(boolean commits) throws IOException {
        try (State open = state) {
            if (commits && open != null && open.isOpen()) {
                open.commit();
            }
        }
    }
}
