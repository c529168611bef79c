<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weft</groupId>
    <artifactId>weft-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>weft-runtime</artifactId>
  <description>Shared memory, OpenMP-style loops and MPI-style messages for Java.</description>
  <properties>
    <weft.modules>java.base</weft.modules>
  </properties>
</project>
