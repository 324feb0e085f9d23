"""What the handlers of Java, C#, Kotlin, Scala and Dart share: classes with declared types and an implicit receiver.

It knows no node type. Each language reads its own syntax and says here what it found.
"""
