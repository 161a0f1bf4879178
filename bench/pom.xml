<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ravenstream</groupId>
    <artifactId>ravenstream</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ravenstream-bench</artifactId>
  <description>Measures speed, of the networks beside PyTorch and of the pipeline as a user runs it.</description>

  <dependencies>
    <dependency>
      <groupId>org.ravenstream</groupId>
      <artifactId>ravenstream-runs</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ravenstream</groupId>
      <artifactId>ravenstream-embedded</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ravenstream</groupId>
      <artifactId>ravenstream-models</artifactId>
    </dependency>
  </dependencies>
</project>
