"""Names that files publish in the namespaces that they declare, as in Java, C# and C++."""
