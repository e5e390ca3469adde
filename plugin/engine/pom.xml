<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.trefoil</groupId>
    <artifactId>trefoil-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>trefoil-engine</artifactId>
  <name>Trefoil engine plugin</name>
  <description>Trefoil's components for the Clover engine.</description>

  <properties>
    <transformer>${project.basedir}/../../transformer</transformer>
    <clover.log4j>log4j-1.2.17.jar</clover.log4j>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.trefoil</groupId>
      <artifactId>trefoil</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The engine is on no registry. The parent's profiles find it. -->
    <dependency>
      <groupId>org.jetel</groupId>
      <artifactId>engine</artifactId>
      <version>installed</version>
      <scope>system</scope>
      <systemPath>${clover.home}/lib/cloveretl.engine.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.jetel</groupId>
      <artifactId>log4j</artifactId>
      <version>installed</version>
      <scope>system</scope>
      <systemPath>${clover.home}/lib/${clover.log4j}</systemPath>
    </dependency>
  </dependencies>

  <build>
    <finalName>trefoil-engine</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <!-- The test scenarios are the transformer's. -->
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.basedir}/src/test/java</root>
                <root>${transformer}/src/test/java</root>
              </compileSourceRoots>
              <testIncludes>
                <include>org/trefoil/engine/**</include>
              </testIncludes>
              <implicit>class</implicit>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/assembly/plugin.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- The tests install the zip, so they run after it is made. -->
          <execution>
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
