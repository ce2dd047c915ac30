<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.dynamicpool</groupId>
    <artifactId>dynamic-pool-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>agent-tests</artifactId>
  <name>dynamic-pool agent tests</name>
  <description>Runs the pools under Java agents, in one JVM for each set of them. A module of its own, as it needs TTL
    and Spring Cloud Alibaba's config client, which would change every application of the other tests. Not
    published.</description>

  <properties>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.install.skip>true</maven.install.skip>

    <datadog.version>1.68.1</datadog.version>

    <agents>${project.build.directory}/agents</agents>
    <!-- TTL's agent finds itself by its file name. -->
    <ttl.agent>"-javaagent:${agents}/transmittable-thread-local-${ttl.version}.jar"</ttl.agent>
    <otel.jar>${agents}/opentelemetry-javaagent-${opentelemetry-agent.version}.jar</otel.jar>
    <!-- The tracing agents send nothing anywhere. -->
    <otel.options>-Dotel.traces.exporter=none -Dotel.metrics.exporter=none -Dotel.logs.exporter=none</otel.options>
    <otel.agent>"-javaagent:${otel.jar}" ${otel.options}</otel.agent>
    <datadog.agent>"-javaagent:${agents}/dd-java-agent-${datadog.version}.jar" -Ddd.trace.otel.enabled=true
      -Ddd.writer.type=LoggingWriter -Ddd.trace.agent.url=unix:///no-collector.socket
      -Ddd.instrumentation.telemetry.enabled=false -Ddd.remote_config.enabled=false -Ddd.jmxfetch.enabled=false
      -Ddd.trace.health.metrics.enabled=false -Ddd.crashtracking.enabled=false -Ddd.trace.startup.logs=false
      -Ddd.trace.stats.computation.enabled=false</datadog.agent>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.springframework.boot</groupId>
        <artifactId>spring-boot-dependencies</artifactId>
        <version>${app.boot.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.springframework.cloud</groupId>
        <artifactId>spring-cloud-dependencies</artifactId>
        <version>${spring-cloud.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>io.dynamicpool</groupId>
      <artifactId>dynamic-pool-spring-boot-starter</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.dynamicpool</groupId>
      <artifactId>integration-tests</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.dynamicpool</groupId>
      <artifactId>local-nacos</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.alibaba</groupId>
      <artifactId>transmittable-thread-local</artifactId>
      <version>${ttl.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.opentelemetry</groupId>
      <artifactId>opentelemetry-api</artifactId>
      <version>${opentelemetry.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-web</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-test</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework.security</groupId>
      <artifactId>spring-security-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.alibaba.cloud</groupId>
      <artifactId>spring-cloud-starter-alibaba-nacos-config</artifactId>
      <version>${spring-cloud-alibaba.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>process-test-resources</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${agents}</outputDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>com.alibaba</groupId>
                  <artifactId>transmittable-thread-local</artifactId>
                  <version>${ttl.version}</version>
                </artifactItem>
                <artifactItem>
                  <groupId>com.alibaba</groupId>
                  <artifactId>transmittable-thread-local</artifactId>
                  <version>2.10.2</version>
                  <destFileName>old-ttl.jar</destFileName>
                </artifactItem>
                <artifactItem>
                  <groupId>io.opentelemetry.javaagent</groupId>
                  <artifactId>opentelemetry-javaagent</artifactId>
                  <version>${opentelemetry-agent.version}</version>
                </artifactItem>
                <artifactItem>
                  <groupId>com.datadoghq</groupId>
                  <artifactId>dd-java-agent</artifactId>
                  <version>${datadog.version}</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <JM.LOG.PATH>${project.build.directory}</JM.LOG.PATH>
            <JM.SNAPSHOT.PATH>${project.build.directory}</JM.SNAPSHOT.PATH>
          </systemPropertyVariables>
        </configuration>
        <!-- The property "present" tells the tests what their JVM has; see Present. -->
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <argLine>${jvm.options} -Dpresent=ttl</argLine>
              <groups>context | ttl | recipes</groups>
              <reportNameSuffix>ttl-library</reportNameSuffix>
            </configuration>
          </execution>
          <execution>
            <id>ttl-agent</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${jvm.options} ${ttl.agent} -Dpresent=ttl,ttl-agent</argLine>
              <groups>context | ttl</groups>
              <reportNameSuffix>ttl-agent</reportNameSuffix>
            </configuration>
          </execution>
          <execution>
            <id>opentelemetry</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${jvm.options} ${otel.agent} -Dpresent=opentelemetry</argLine>
              <groups>context | ttl-unused</groups>
              <reportNameSuffix>opentelemetry</reportNameSuffix>
            </configuration>
          </execution>
          <execution>
            <id>both-agents</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>${jvm.options} ${ttl.agent} ${otel.agent} -Dpresent=ttl,ttl-agent,opentelemetry</argLine>
              <groups>context | ttl | whole-application</groups>
              <reportNameSuffix>both-agents</reportNameSuffix>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>system-tools</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>attached-later</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <argLine>${jvm.options} ${otel.options} -Djdk.attach.allowAttachSelf=true "-Dagent.jar=${otel.jar}"
                    -Dpresent=opentelemetry</argLine>
                  <groups>attached-later</groups>
                </configuration>
              </execution>
              <execution>
                <id>datadog</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <argLine>${jvm.options} ${datadog.agent} -Dpresent=ttl,datadog</argLine>
                  <groups>context | ttl</groups>
                  <reportNameSuffix>datadog</reportNameSuffix>
                </configuration>
              </execution>
              <!-- In this mode the agent wraps every task, also in the execute method of a subclass. -->
              <execution>
                <id>datadog-wrapping</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <argLine>${jvm.options} ${datadog.agent} -Ddd.trace.thread-pool-executors.legacy.tracing.enabled=true
                    -Dpresent=datadog,wrapping</argLine>
                  <groups>context</groups>
                  <reportNameSuffix>datadog-wrapping</reportNameSuffix>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
