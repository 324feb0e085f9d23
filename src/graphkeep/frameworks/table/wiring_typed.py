"""The readers of what the frameworks of the JVM and .NET call: events, messages and hubs."""

from graphkeep.frameworks import CSHARP, JVM, SCRIPT, Entry

ROWS = (
    Entry(
        "wiring.jvm_events",
        JVM,
        (
            r"publishEvent\(",
            r"registerEvent\(",
            r"@\w*(?:Event|Module)Listener",
            "ApplicationListener<",
            r"enterprise\.event\.",
            "ventBus",
            r"@Subscribe\b",
        ),
        reads_tests=True,
    ),
    Entry("wiring.jvm_brokers", JVM, (r"\.(?:kafka|amqp|jms|reactive\.messaging)\.",), reads_tests=True),
    Entry("wiring.jvm_bases", JVM, has_hooks=True),
    Entry(
        "wiring.dotnet_messages",
        CSHARP,
        (r"\.(?:Send|Publish|PublishAsync|CreateStream)[(<]", r"Handler<", "IConsumer<", r"DomainEvent\(", r"Raise\("),
        reads_tests=True,
    ),
    Entry("wiring.dotnet_bases", CSHARP, has_hooks=True),
    Entry("wiring.signalr", CSHARP, ("SignalR", r"Clients\.", r"Hub(?:\b|Connection)"), reads_tests=True),
    Entry("wiring.signalr", SCRIPT, ("signal[rR]",)),
)
