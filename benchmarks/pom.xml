<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.trefoil</groupId>
    <artifactId>trefoil-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>trefoil-benchmarks</artifactId>
  <name>Trefoil benchmarks</name>
  <description>Timings and long checks on the real engine. The script `run` starts them.</description>

  <dependencies>
    <dependency>
      <groupId>org.trefoil</groupId>
      <artifactId>trefoil</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>trefoil-benchmarks</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <!-- The tests' PostgreSQL server, also where the tests are not built. -->
              <compileSourceRoots>
                <root>${project.basedir}/src/main/java</root>
                <root>${project.basedir}/../transformer/src/test/java</root>
              </compileSourceRoots>
              <includes>
                <include>org/trefoil/benchmarks/**/*.java</include>
                <include>org/trefoil/testing/PostgresServer.java</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Bound to no phase: `run` asks for the driver when a scenario needs it. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>duckdb</id>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.duckdb</groupId>
                  <artifactId>duckdb_jdbc</artifactId>
                  <version>1.5.6.0</version>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.build.directory}/duckdb</outputDirectory>
              <stripVersion>true</stripVersion>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
