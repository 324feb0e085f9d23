"""What the base classes of Laravel and Symfony run on their heirs."""

from graphkeep.frameworks.wiring.rules import Hooks

# An observer is for one class. What a model or a trait registers while it boots holds for the heirs too.
OBSERVERS, BOOTED = "Eloquent observer", "Eloquent event"

_CREATES = "create forceCreate firstOrCreate createOrFirst updateOrCreate"
# A query's `update` and `delete` load no model, and so send nothing.
_SENT_BY = (
    ("Model", "", "save saveOrFail", "saving creating created updating updated saved"),
    ("Model", "", "update updateOrFail updateOrCreate", "saving updating updated saved"),
    ("Model", "", _CREATES, "saving creating created saved"),
    ("Model", "", "delete destroy deleteOrFail", "deleting deleted"),
    ("Model", "", "forceDelete", "deleting deleted forceDeleting forceDeleted"),
    ("Model", "", "restore", "restoring restored"),
    ("EloquentQuery", "$queried__", f"{_CREATES} createMany", "saving creating created saved"),
)
MODEL_EVENTS = tuple(dict.fromkeys(event for *_, events in _SENT_BY for event in events.split()))

RULES = (
    *[
        Hooks(channel, base, when=when, sends=sends, through=through, channel=channel, is_inherited=channel == BOOTED)
        for base, through, when, sends in _SENT_BY
        for channel in (OBSERVERS, BOOTED)
    ],
    Hooks(
        "Eloquent factory",
        "EloquentFactory",
        runs="definition|configure",
        when="create createOne createMany createQuietly make makeOne",
    ),
    Hooks("Laravel notification", "Notification", runs=r"via\w*|to[A-Z]\w*|shouldSend"),
    Hooks("Laravel mailable", "Mailable", runs="build|envelope|content|attachments|headers"),
    Hooks(
        "Laravel form request",
        "FormRequest",
        runs="authorize|rules|messages|attributes|prepareForValidation|passedValidation|withValidator|after",
    ),
    Hooks("console command", "Command", runs="handle|configure|initialize|interact|execute|__invoke"),
)
