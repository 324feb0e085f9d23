"""The readers of what JavaScript's frameworks call: events, stores, queues and providers."""

from graphkeep.frameworks import SCRIPT, Entry

# Streams and pages have listeners for these everywhere, and the project seldom sends them.
_OWN_EVENT = r"""\((?!["'](?:error|data|end|close|exit|finish|click|submit|key\w+|mouse\w+)["'])"""
_EMITS = (r"emit(?<=[.$]emit)(?:Async|WithAck)?\(", rf"\.\$?(?:on|once|addListener){_OWN_EVENT}")
_ON_A_SOCKET = (r"ocket(?:\(\))?[?!]?\.(?:emit|on|to|broadcast)", r"io\.(?:emit|to|in|of|sockets)\b", r"socket[.-]io")
_IN_TRPC = (
    "trpc",
    "TRPC",
    r"use(?<=\.use)(?:\w*Query|Mutation|Utils|Subscription)\(",
    *(start + r"(?:\.\w+){1,4}\.(?:query|mutate|prefetch)\(" for start in ("api", "lient")),
)

ROWS = (
    Entry("wiring.vue", SCRIPT, (r"\.component\(",)),
    Entry("wiring.script_bases", SCRIPT, has_hooks=True),
    Entry("wiring.emitters", SCRIPT, _EMITS, reads_tests=True),
    Entry("wiring.socket_io", SCRIPT, (*_ON_A_SOCKET, "@nestjs/websockets"), reads_tests=True),
    Entry("wiring.electron", SCRIPT, ("ipcRenderer", "ipcMain", r"webContents\??\.send")),
    Entry("wiring.nestjs", SCRIPT, ("@nestjs/",)),
    Entry(
        "wiring.providers",
        SCRIPT,
        (
            "useClass",
            "useExisting",
            r"@[iI]nject\(",
            r"inject\([A-Z_]+[,)]",
            r"inversify\b",
            "tsyringe",
            r"@Service\(\w*['\".]",
        ),
    ),
    Entry("wiring.bullmq", SCRIPT, (r"bull(?:mq)?[\"']", r"ueue\.add(?:Bulk)?\(")),
    Entry("wiring.redux", SCRIPT, ("@reduxjs/toolkit", "@ngrx/", r"AsyncThunk[(<]", r"dispatch\(\w+Actions\.")),
    Entry(
        "wiring.vuex",
        SCRIPT,
        (
            r"""tore\.(?:dispatch|commit)\(\s*["'`A-Z]""",
            r"this\.\$store(?!\.)",
            r"tore\.getters\.",
            r"mutations\b",
            "namespaced:",
            r"Vuex\.Store",
            r"""vuex["'][\s\S]{0,2000}?createStore""",
        ),
        r"/(?:store|vuex)/(?:.*/)?(?:actions|mutations)\.[jt]s$",
        True,
    ),
    Entry("wiring.trpc", SCRIPT, _IN_TRPC, reads_tests=True),
    Entry("wiring.prisma", SCRIPT, (r"prisma/(?:client|generated)", r"generated/(?:prisma|client)"), reads_tests=True),
)
