<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weft</groupId>
    <artifactId>weft-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>weft-study</artifactId>
  <description>Benchmarks, studies, tuning, performance models and trace reports.</description>
  <dependencies>
    <dependency>
      <groupId>dev.weft</groupId>
      <artifactId>weft-apps</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.weft</groupId>
      <artifactId>weft-launch</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
