<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ravenstream</groupId>
    <artifactId>ravenstream</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ravenstream-twin</artifactId>
  <description>The log in memory, and a way to run services on it. For tests alone.</description>

  <dependencies>
    <dependency>
      <groupId>org.ravenstream</groupId>
      <artifactId>ravenstream-runs</artifactId>
    </dependency>
  </dependencies>
</project>
