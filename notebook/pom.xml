<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ravenstream</groupId>
    <artifactId>ravenstream</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>ravenstream-notebook</artifactId>
  <description>Answers the Python package.</description>

  <dependencies>
    <dependency>
      <groupId>org.ravenstream</groupId>
      <artifactId>ravenstream-lab</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ravenstream</groupId>
      <artifactId>ravenstream-dashboard</artifactId>
    </dependency>
  </dependencies>
</project>
