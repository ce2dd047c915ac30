<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.dynamicpool</groupId>
  <artifactId>dynamic-pool-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>dynamic-pool</name>
  <description>Thread pools for Spring Boot that are resized from Nacos while the application runs.</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>
  <inceptionYear>2027</inceptionYear>
  <developers>
    <developer>
      <name>The dynamic-pool contributors</name>
    </developer>
  </developers>

  <modules>
    <module>dynamic-pool-core</module>
    <module>dynamic-pool-nacos-adapter</module>
    <module>dynamic-pool-spring-boot-starter</module>
    <module>dynamic-pool-framework-adapters</module>
    <module>dynamic-pool-server</module>
    <module>example-app</module>
    <module>dev/agent-tests</module>
    <module>dev/apollo-tests</module>
    <module>dev/config-center-tests</module>
    <module>dev/console-tests</module>
    <module>dev/fleet-tests</module>
    <module>dev/integration-tests</module>
    <module>dev/local-fleet</module>
    <module>dev/local-nacos</module>
    <module>dev/local-nacos-2</module>
    <module>dev/manual-tests</module>
    <module>dev/source-contract</module>
    <module>dev/benchmarks</module>
    <module>dev/scenarios</module>
    <module>dev/adapter-tests</module>
    <module>dev/client-tests</module>
    <module>dev/framework-tests</module>
  </modules>

  <properties>
    <!-- The library runs inside services on JDK 17, and so do its tests. Programs of their own set 25. -->
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2027-01-04T00:00:00Z</project.build.outputTimestamp>

    <!-- The published jars compile against the oldest Boot line that they run on. -->
    <library.boot.version>2.7.18</library.boot.version>
    <newest.boot.version>4.2.1</newest.boot.version>
    <!-- The example and the integration tests run those jars on this one. -->
    <app.boot.version>${newest.boot.version}</app.boot.version>
    <!-- For the modules that use no Spring, for Apollo's tests and for the benchmarks. -->
    <dev.boot.version>3.5.16</dev.boot.version>

    <apollo.version>2.5.0</apollo.version>
    <archunit.version>1.5.1</archunit.version>
    <assertj.version>3.27.7</assertj.version>
    <awaitility.version>4.4.1</awaitility.version>
    <context-propagation.version>1.2.1</context-propagation.version>
    <dubbo.version>3.3.8</dubbo.version>
    <druid.version>1.2.28</druid.version>
    <error-prone.version>2.54.0</error-prone.version>
    <greenmail.version>2.1.19</greenmail.version>
    <greenmail-javax.version>1.6.15</greenmail-javax.version>
    <grpc-spring.version>3.1.0.RELEASE</grpc-spring.version>
    <hystrix.version>1.5.18</hystrix.version>
    <jqwik.version>1.9.3</jqwik.version>
    <jspecify.version>1.0.1</jspecify.version>
    <lombok.version>1.18.48</lombok.version>
    <playwright.version>1.66.1</playwright.version>
    <opentelemetry.version>1.68.0</opentelemetry.version>
    <opentelemetry-agent.version>2.34.0</opentelemetry-agent.version>
    <rocketmq.version>5.5.1</rocketmq.version>
    <rocketmq-spring.version>2.3.6</rocketmq-spring.version>
    <spring-cloud.version>2026.0.1</spring-cloud.version>
    <spring-cloud-alibaba.version>2025.1.0.0</spring-cloud-alibaba.version>
    <spring-cloud-zookeeper.version>5.0.1</spring-cloud-zookeeper.version>
    <ttl.version>2.14.5</ttl.version>
    <nullaway.version>0.14.4</nullaway.version>

    <!-- A warning stops the build at the first class that has one; -Dwarnings=-g lists them all. -->
    <warnings>-Werror</warnings>
    <!-- The tags of the tests that are left out. CI also runs on JDK 17, and there leaves out from-jdk-21. -->
    <other-jdks>before-jdk-21</other-jdks>
    <needs-tools>system-tools</needs-tools>
    <!-- The tests that do not compile on the applications' line of Boot. -->
    <tests.left-out>**/*BeforeBoot4*.java</tests.left-out>
    <!-- Notices follow the JVM's locale, and the tests expect English. -->
    <jvm.locale>-Duser.language=en -Duser.country=US</jvm.locale>
    <!-- Most tests spend their time starting applications, which is faster with the first JIT compiler alone. -->
    <jvm.options>${jvm.locale} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC</jvm.options>
    <!-- A jar's Automatic-Module-Name. This is the starter's; each other published module sets its own. -->
    <module.name>io.dynamicpool.spring</module.name>
    <!-- ReferenceEquality is off: tasks, threads and beans are compared by identity throughout. -->
    <error-prone.flags>-Xplugin:ErrorProne -Xep:ReferenceEquality:OFF -XepDisableWarningsInGeneratedCode -XepExcludedPaths:.*/target/.* -XepOpt:NullAway:OnlyNullMarked=true</error-prone.flags>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- The same on every line of Boot, so that the same tests compile on each. -->
      <dependency>
        <groupId>org.assertj</groupId>
        <artifactId>assertj-core</artifactId>
        <version>${assertj.version}</version>
      </dependency>
      <dependency>
        <groupId>org.awaitility</groupId>
        <artifactId>awaitility</artifactId>
        <version>${awaitility.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>${jspecify.version}</version>
    </dependency>
    <dependency>
      <groupId>org.projectlombok</groupId>
      <artifactId>lombok</artifactId>
      <version>${lombok.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <parameters>true</parameters>
            <testExcludes>
              <exclude>${tests.left-out}</exclude>
            </testExcludes>
            <annotationProcessorPaths>
              <path>
                <groupId>org.projectlombok</groupId>
                <artifactId>lombok</artifactId>
                <version>${lombok.version}</version>
              </path>
            </annotationProcessorPaths>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.7.0</version>
          <configuration>
            <argLine>${jvm.options}</argLine>
            <excludedGroups>${other-jdks},${needs-tools}</excludedGroups>
            <redirectTestOutputToFile>true</redirectTestOutputToFile>
            <forkedProcessTimeoutInSeconds>900</forkedProcessTimeoutInSeconds>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
          <configuration>
            <!-- Else jar:jar makes a jar of this parent, and install:install puts that in the place of its POM. -->
            <skipIfEmpty>true</skipIfEmpty>
            <archive>
              <manifestEntries>
                <Automatic-Module-Name>${module.name}</Automatic-Module-Name>
              </manifestEntries>
            </archive>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.12.0</version>
          <configuration>
            <java>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <version>3.8.0</version>
        <inherited>false</inherited>
        <executions>
          <execution>
            <goals>
              <goal>enforce</goal>
            </goals>
            <configuration>
              <rules>
                <requireJavaVersion>
                  <version>[25,)</version>
                </requireJavaVersion>
                <requireMavenVersion>
                  <version>[3.10,)</version>
                </requireMavenVersion>
              </rules>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Also runs the tests that need Chromium, nginx, Prometheus or RabbitMQ. -->
    <profile>
      <id>system-tools</id>
      <properties>
        <needs-tools/>
      </properties>
    </profile>
    <!-- -Dboot=2.7, 3.2 or 3.5 runs the applications on that line of Boot, with its own line of Spring Cloud. -->
    <profile>
      <id>boot-2.7</id>
      <activation>
        <property>
          <name>boot</name>
          <value>2.7</value>
        </property>
      </activation>
      <properties>
        <app.boot.version>${library.boot.version}</app.boot.version>
        <spring-cloud.version>2021.0.9</spring-cloud.version>
        <spring-cloud-alibaba.version>2021.0.6.2</spring-cloud-alibaba.version>
        <spring-cloud-zookeeper.version>3.1.4</spring-cloud-zookeeper.version>
        <greenmail.version>${greenmail-javax.version}</greenmail.version>
        <tests.left-out>**/*SinceBoot34*.java</tests.left-out>
      </properties>
    </profile>
    <profile>
      <id>boot-3.2</id>
      <activation>
        <property>
          <name>boot</name>
          <value>3.2</value>
        </property>
      </activation>
      <properties>
        <app.boot.version>3.2.12</app.boot.version>
        <spring-cloud.version>2023.0.5</spring-cloud.version>
        <spring-cloud-alibaba.version>2023.0.3.4</spring-cloud-alibaba.version>
        <spring-cloud-zookeeper.version>4.1.3</spring-cloud-zookeeper.version>
        <tests.left-out>**/*SinceBoot34*.java</tests.left-out>
      </properties>
    </profile>
    <profile>
      <id>boot-3.5</id>
      <activation>
        <property>
          <name>boot</name>
          <value>3.5</value>
        </property>
      </activation>
      <properties>
        <app.boot.version>${dev.boot.version}</app.boot.version>
        <spring-cloud.version>2025.0.0</spring-cloud.version>
        <spring-cloud-alibaba.version>2025.0.0.0</spring-cloud-alibaba.version>
        <spring-cloud-zookeeper.version>4.3.0</spring-cloud-zookeeper.version>
        <tests.left-out>none</tests.left-out>
      </properties>
    </profile>
    <!-- Source and Javadoc jars. -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.5.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <!-- Else it looks for a module in each dependency, and nacos-client's jar is no valid one. -->
              <legacyMode>true</legacyMode>
              <doclint>all,-missing</doclint>
              <detectOfflineLinks>false</detectOfflineLinks>
              <quiet>true</quiet>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Spotless, Error Prone and NullAway. On unless -Dquick is given. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs>
                <arg>${warnings}</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>${error-prone.version}</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>${nullaway.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${error-prone.flags} -Xep:NullAway:ERROR</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${error-prone.flags} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
