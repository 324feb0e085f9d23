"""Part of the table of frameworks."""

from graphkeep.frameworks import _CALLED_VERB, _PASSED_ROUTER, SCRIPT, Entry
from graphkeep.languages.names import Family

JVM, CSHARP = (Family.JAVA, Family.KOTLIN), (Family.CSHARP,)

ROWS: tuple[Entry, ...] = (
    Entry("routes.fastify", SCRIPT, ("astify", _CALLED_VERB, r"\.register\([^\n]{0,200}prefix")),
    Entry("routes.koa", SCRIPT, ("koa[\"'/-]", _CALLED_VERB, _PASSED_ROUTER, r"\.routes\(\)")),
    Entry("routes.jax_rs", JVM, (r"ws\.rs\.", r"implements \w+(?:Resource|Api|API|Endpoint)\b")),
    Entry("routes.ktor", (Family.KOTLIN,), (r"io\.ktor\.(?:server\.)?(?:routing|resources|locations)",)),
    Entry(
        "clients.interfaces",
        JVM,
        ("FeignClient", r"feign\.", r"web\.service\.annotation", "RegisterRestClient", r"retrofit2\.http"),
        reads_tests=True,
    ),
    Entry("clients.interfaces", CSHARP, (r"""\[(?:Get|Post|Put|Patch|Delete)\(["$]""",), reads_tests=True),
    Entry(
        "clients.jvm",
        JVM,
        (
            "ockMvc",
            "estTemplate",
            "restassured",
            r"\.uri\b",
            r"For(?:Object|Entity)\b",
            r"io\.ktor\.(?:client|server\.testing)",
        ),
        reads_tests=True,
    ),
    Entry(
        "clients.dotnet",
        CSHARP,
        (
            "HttpClient",
            r"CreateClient\(",
            "HttpRequestMessage",
            r"JsonAsync\b",
            r"lient(?:\(\))?\.(?:Get|Post|Put|Patch|Delete)\w*Async",
        ),
        reads_tests=True,
    ),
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
