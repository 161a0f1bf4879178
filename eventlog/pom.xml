<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ravenstream</groupId>
    <artifactId>ravenstream</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ravenstream-eventlog</artifactId>
  <description>Carries events to and from topics.</description>

  <dependencies>
    <dependency>
      <groupId>org.ravenstream</groupId>
      <artifactId>ravenstream-puzzles</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ravenstream</groupId>
      <artifactId>ravenstream-schemas</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
  </dependencies>
</project>
