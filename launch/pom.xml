<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weft</groupId>
    <artifactId>weft-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>weft-launch</artifactId>
  <description>Starts a job's processes, relays their output and ends them together.</description>
  <properties>
    <weft.modules>java.base</weft.modules>
  </properties>
  <dependencies>
    <dependency>
      <groupId>dev.weft</groupId>
      <artifactId>weft-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
