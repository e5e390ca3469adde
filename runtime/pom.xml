<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.trefoil</groupId>
    <artifactId>trefoil-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>trefoil-runtime</artifactId>
  <name>Trefoil runtime</name>
  <description>What rewritten graphs run. It builds without Clover.</description>

  <dependencies>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
      <version>2.20.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.jimfs</groupId>
      <artifactId>jimfs</artifactId>
      <version>1.3.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>trefoil-runtime</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <!-- The transformer carries the jar as a resource, also in a build that ends with the tests. -->
          <execution>
            <id>default-jar</id>
            <phase>process-classes</phase>
            <configuration>
              <!-- Graphs name its digest, so it holds nothing about the build. -->
              <archive>
                <addMavenDescriptor>false</addMavenDescriptor>
                <manifest>
                  <addDefaultEntries>false</addDefaultEntries>
                </manifest>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
