<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tuplock</groupId>
    <artifactId>tuplock-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tuplock-locking</artifactId>
  <description>Concurrency control, the variants of the update path, and the library</description>

  <dependencies>
    <dependency>
      <groupId>io.tuplock</groupId>
      <artifactId>tuplock-heap</artifactId>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>packages</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <configuration>
              <!-- With io.tuplock.model, so that one set of pages holds all that is offered. -->
              <sourcepath>${project.basedir}/src/main/java:${project.basedir}/../heap/src/main/java</sourcepath>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Mutation testing, for .ci/mutants. It covers heap as well, most of which only whole statements reach. -->
    <profile>
      <id>pit</id>
      <properties>
        <pit.classes>io.tuplock.*</pit.classes>
        <pit.threads>1</pit.threads>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <executions>
              <execution>
                <phase>test-compile</phase>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <crossModule>true</crossModule>
              <additionalClasspathElements>
                <element>${maven.multiModuleProjectDirectory}/heap/target/test-classes</element>
              </additionalClasspathElements>
              <targetClasses>${pit.classes}</targetClasses>
              <!-- The tests run on these, so a mutant of theirs says nothing of the engine. -->
              <excludedClasses>io.tuplock.internal.coroutine.*,io.tuplock.internal.logical.*</excludedClasses>
              <targetTests>io.tuplock.*</targetTests>
              <excludedGroups>slow</excludedGroups>
              <!-- PIT starts every test engine again for each test. -->
              <classpathDependencyExcludes>net.jqwik:jqwik-engine</classpathDependencyExcludes>
              <threads>${pit.threads}</threads>
              <timeoutConstant>2500</timeoutConstant>
              <jvmArgs>
                <arg>-Xmx512m</arg>
                <arg>-XX:TieredStopAtLevel=1</arg>
                <arg>-XX:+UseSerialGC</arg>
                <arg>-XX:ErrorFile=${project.build.directory}/crash-%p.log</arg>
                <arg>-XX:-CreateCoredumpOnCrash</arg>
                <arg>-Djava.util.logging.config.file=${maven.multiModuleProjectDirectory}/.mvn/test-logging.properties</arg>
                <arg>-Dtuplock.root=${maven.multiModuleProjectDirectory}</arg>
              </jvmArgs>
              <outputFormats>HTML,XML,CSV</outputFormats>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
