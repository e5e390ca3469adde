package org.trefoil.designer;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.WorkspaceJob;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.statushandlers.StatusManager;
import org.eclipse.ui.wizards.newresource.BasicNewResourceWizard;
import org.trefoil.diagnostic.TrefoilException;

/** Writes what was previewed, all or none, then shows the first file in the explorer and opens it. */
final class WriteJob extends WorkspaceJob {
    private final Selection selection;
    private final Preview preview;
    private final Problems problems;
    private final IWorkbenchWindow window = PlatformUI.getWorkbench().getActiveWorkbenchWindow();

    WriteJob(String name, Selection selection, Preview preview, Problems problems) {
        super(name);
        this.selection = selection;
        this.preview = preview;
        this.problems = problems;
        setRule(selection.project());
    }

    @Override
    public IStatus runInWorkspace(IProgressMonitor monitor) throws CoreException {
        if (monitor.isCanceled()) {
            return Status.CANCEL_STATUS;
        }
        try {
            preview.outputs().write();
        } catch (TrefoilException e) {
            problems.show(List.of(e.diagnostic()), preview.warnings());
            PlatformUI.getWorkbench()
                    .getDisplay()
                    .asyncExec(() -> MessageDialog.openError(window.getShell(), getName(), e.getMessage()));
            return Status.CANCEL_STATUS;
        }
        List<IFile> written = new ArrayList<>();
        for (Path path : preview.outputs().paths()) {
            selection.file(path).ifPresent(written::add);
        }
        for (IFile file : written) {
            // Its folder may be new too.
            file.getParent().refreshLocal(IResource.DEPTH_ONE, null);
        }
        written.stream()
                .findFirst()
                .ifPresent(file -> PlatformUI.getWorkbench().getDisplay().asyncExec(() -> open(file)));
        return Status.OK_STATUS;
    }

    private void open(IFile file) {
        try {
            BasicNewResourceWizard.selectAndReveal(file, window);
            IDE.openEditor(window.getActivePage(), file);
        } catch (PartInitException e) {
            StatusManager.getManager().handle(e.getStatus(), StatusManager.SHOW);
        }
    }
}
