<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ravenstream</groupId>
    <artifactId>ravenstream</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ravenstream-cli</artifactId>
  <description>The raven command.</description>

  <properties>
    <distribution.format>tar.gz</distribution.format>
    <distribution.directory>${project.parent.basedir}/target</distribution.directory>
    <distribution.name>ravenstream-${project.version}-${libtorch.platform}</distribution.name>
    <distribution.root>ravenstream-${project.version}</distribution.root>
    <javadoc.skip>false</javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.ravenstream</groupId>
      <artifactId>ravenstream-lab</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ravenstream</groupId>
      <artifactId>ravenstream-embedded</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ravenstream</groupId>
      <artifactId>ravenstream-exchange</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ravenstream</groupId>
      <artifactId>ravenstream-notebook</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ravenstream</groupId>
      <artifactId>ravenstream-bench</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ravenstream</groupId>
      <artifactId>ravenstream-dashboard</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-terminal-jni</artifactId>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ravenstream</groupId>
      <artifactId>ravenstream-twin</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Ant can pick files by their mark, so the public types are listed nowhere else. -->
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <skip>${javadoc.skip}</skip>
              <target>
                <javadoc destdir="${project.build.directory}/javadoc" classpathref="maven.compile.classpath"
                         access="public" windowtitle="RavenStream" encoding="UTF-8" failonerror="true"
                         additionalparam="-quiet -notimestamp -Xdoclint:none -J-XX:TieredStopAtLevel=1">
                  <fileset dir="${maven.multiModuleProjectDirectory}" includes="*/src/main/java/**/*.java">
                    <contains text="@API(status = API.Status.STABLE)"/>
                  </fileset>
                  <fileset dir="${maven.multiModuleProjectDirectory}">
                    <include name="evaluators/src/main/java/**/api/*.java"/>
                    <include name="schemas/target/generated-sources/**/*.java"/>
                  </fileset>
                </javadoc>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- These tests mostly wait for other processes. -->
          <forkCount>3</forkCount>
          <argLine>${test.options} -Xmx2g</argLine>
        </configuration>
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
              <descriptors>src/main/dist/assembly.xml</descriptors>
              <formats>${distribution.format}</formats>
              <outputDirectory>${distribution.directory}</outputDirectory>
              <finalName>${distribution.name}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- A checkout runs the same layout, unpacked. -->
      <id>launcher</id>
      <activation>
        <property>
          <name>launcher</name>
        </property>
      </activation>
      <properties>
        <distribution.format>dir</distribution.format>
        <distribution.directory>${project.build.directory}</distribution.directory>
        <distribution.name>dist</distribution.name>
        <distribution.root>ravenstream</distribution.root>
        <javadoc.skip>true</javadoc.skip>
      </properties>
    </profile>
  </profiles>
</project>
