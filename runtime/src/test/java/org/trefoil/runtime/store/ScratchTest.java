package org.trefoil.runtime.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScratchTest {
    @Test
    void onWindowsOnlyTheOwnerHasAccess() throws IOException {
        AclEntry inherited = AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(() -> "Everyone")
                .setPermissions(AclEntryPermission.READ_DATA)
                .build();
        Configuration windows = Configuration.windows().toBuilder()
                .setAttributeViews("owner", "acl")
                .setDefaultAttributeValue("acl:acl", List.of(inherited))
                .build();
        try (FileSystem disk = Jimfs.newFileSystem(windows);
                Scratch scratch = new Scratch(Files.createDirectory(disk.getPath("state")))) {
            Path file = scratch.create(Scratch.KEPT);

            assertThat(Files.getFileAttributeView(file, AclFileAttributeView.class)
                            .getAcl())
                    .extracting(AclEntry::principal)
                    .containsExactly(Files.getOwner(file));
        }
    }
}
