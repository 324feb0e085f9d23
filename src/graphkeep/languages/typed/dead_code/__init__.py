"""What Java, Kotlin and C# share in telling dead code: their scanning, their frameworks and their builds."""
