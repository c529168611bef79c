<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.weft</groupId>
    <artifactId>weft-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>weft-apps</artifactId>
  <description>MRI deblurring, radiotherapy planning, shallow water and benchmark kernels.</description>
  <properties>
    <!-- A second JVM would compile the same kernels again, on cores that the tests' ranks already fill. -->
    <weft.forks>1</weft.forks>
  </properties>
  <dependencies>
    <dependency>
      <groupId>dev.weft</groupId>
      <artifactId>weft-common</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ojalgo</groupId>
      <artifactId>ojalgo</artifactId>
      <version>57.1.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
