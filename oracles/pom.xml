<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.irreduce</groupId>
    <artifactId>irreduce</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>irreduce-oracles</artifactId>

  <properties>
    <module.name>dev.irreduce.oracles</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
      <version>2.22.0</version>
    </dependency>
  </dependencies>
</project>
