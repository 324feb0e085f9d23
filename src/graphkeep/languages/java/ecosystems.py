"""The build tools of the JVM, which serve Kotlin and Scala too."""

from graphkeep.languages.java import gradle, maven

ECOSYSTEMS = [maven.ECOSYSTEM, gradle.ECOSYSTEM]
